// Lets a scene's loader read a system.json, with the sprites beside it.
import * as Phaser from "phaser";
import { preload } from "../flat/player.js";
import { loadEffect, type LoadedEffect, type LoadOptions } from "../load.js";
import { prepare } from "./renderer.js";

const TYPE = "particleEffect";

/** Where a game keeps its effects, by key. */
export function effectCache(game: Phaser.Game): Phaser.Cache.BaseCache {
  return game.cache.addCustom(TYPE);
}

export class EffectFile extends Phaser.Loader.File {
  readonly #options: LoadOptions | undefined;

  constructor(loader: Phaser.Loader.LoaderPlugin, key: string, url?: string, options?: LoadOptions) {
    const config = { type: TYPE, cache: effectCache(loader.systems.game), extension: "json", key, url };
    super(loader, config as Phaser.Types.Loader.FileConfig);
    this.#options = options;
  }

  override load(): void {
    // The scene may have ended by the time that the effect comes.
    const { loader } = this;
    const { game } = loader.systems;
    this.state = Phaser.Loader.FILE_LOADING;
    this.src = Phaser.Loader.GetURL(this, loader.baseURL);
    void this.#fetch(game).then((isLoaded) => loader.nextFile(this, isLoaded));
  }

  async #fetch(game: Phaser.Game): Promise<boolean> {
    try {
      const effect = await loadEffect(this.src, { ...this.#options, meshFiles: false });
      this.#hold(effect, game);
      this.data = effect;
      this.state = Phaser.Loader.FILE_LOADED;
      return true;
    } catch (error) {
      // Phaser's "loaderror" has no room for a reason.
      console.error(`particle-runtime: ${(error as Error).message}`);
      return false;
    }
  }

  /** Keeps its sprites on the GPU until it leaves the cache. */
  #hold(effect: LoadedEffect, game: Phaser.Game): void {
    const assets = preload(effect);
    const { events } = effectCache(game);
    const releaseIfRemoved = (_cache: unknown, _key: string, removed: unknown): void => {
      if (removed !== effect) return;
      events.off(Phaser.Cache.Events.REMOVE, releaseIfRemoved);
      assets.release();
    };
    events.on(Phaser.Cache.Events.REMOVE, releaseIfRemoved);
    game.events.once(Phaser.Core.Events.DESTROY, () => assets.release());
    prepare(game.renderer, assets.atlas);
  }
}
