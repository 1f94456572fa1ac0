import * as Phaser from "phaser";
import { ParticleEffect } from "./effect.js";
import { EffectFile } from "./loader.js";

/** Adds `this.load.particleEffect` and `this.add.particleEffect`, to scenes that have started too. */
export function register(): void {
  if (!Phaser.VERSION.startsWith("4.")) {
    throw new Error(`particle-runtime needs Phaser 4, not ${Phaser.VERSION}; with that, use "particle-runtime/canvas"`);
  }
  Phaser.Loader.LoaderPlugin.prototype.particleEffect = function (key, url, options) {
    this.addFile(new EffectFile(this, key, url, options));
    return this;
  };
  Phaser.GameObjects.GameObjectFactory.prototype.particleEffect = function (x, y, effect, options) {
    return this.existing(new ParticleEffect(this.scene, x, y, effect, options));
  };
}
