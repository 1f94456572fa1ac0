import type { FlatPlayerOptions } from "../flat/player.js";
import type { LoadOptions } from "../load.js";
import type { ParticleEffect, PhaserEffectSource } from "./effect.js";

export type { EffectSource, FlatPlayer, FlatPlayerOptions as ParticleEffectOptions } from "../flat/player.js";
export { ParticleEffect } from "./effect.js";

declare global {
  namespace Phaser.Loader {
    interface LoaderPlugin {
      /** Queues a `system.json`, with the sprites beside it. By default its address is the key, and `.json`. */
      particleEffect(key: string, url?: string, options?: LoadOptions): this;
    }
  }

  namespace Phaser.GameObjects {
    interface GameObjectFactory {
      /** Adds an effect to the scene. */
      particleEffect(x: number, y: number, effect: PhaserEffectSource, options?: FlatPlayerOptions): ParticleEffect;
    }
  }
}
