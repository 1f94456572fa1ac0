import {
  Assets,
  Matrix,
  ViewContainer,
  Container,
  type Bounds,
  type DestroyOptions,
  type InstructionSet,
  type Renderer,
  type RenderLayer,
  type Ticker,
} from "pixi.js";
import { FlatPlayer, type EffectSource, type FlatPlayerOptions } from "../flat/player.js";
import { playByClock } from "./clock.js";
import { queue } from "./run.js";
import { fromWorld, toWorld } from "./world.js";

/** How to play an effect in PixiJS. */
export interface ParticleEffectOptions extends FlatPlayerOptions {
  /** Where its anchor starts, in its parent. */
  x?: number | undefined;
  y?: number | undefined;
  /** The clock that it plays by. By default that of its `Application`, or else `Ticker.shared`. */
  ticker?: Ticker | undefined;
  /** The ancestor whose coordinates are the game's world, such as one that a camera scrolls. By default the stage. */
  world?: Container | undefined;
}

/** A quad is widened to a pixel or two as it is drawn, which bounds cannot know of. */
const MARGIN = 2;

const matrix = new Matrix();

function loaded(key: string): EffectSource {
  if (Assets.cache.has(key)) return Assets.get(key);
  throw new Error(`No effect has been loaded as ${JSON.stringify(key)}; await Assets.load() of it first`);
}

/** An effect among a PixiJS scene's objects. Its origin is the effect's anchor, and a field unit is a unit of its own. */
export class ParticleEffect extends ViewContainer {
  /** Steers the effect, and is what a pool takes. */
  readonly player: FlatPlayer;
  /** The ancestor whose coordinates are the game's world. */
  readonly world: Container | undefined;
  // That pipe has nothing to update, and calls `render` on what is queued.
  override readonly renderPipeId = "customRender";
  override batched = false;

  /** `source` may be the address or the alias that it was loaded by. */
  constructor(source: EffectSource | string, options: ParticleEffectOptions = {}) {
    super({ label: "ParticleEffect", x: options.x ?? 0, y: options.y ?? 0 });
    this.allowChildren = true;
    this.world = options.world;
    this.player = new FlatPlayer(typeof source === "string" ? loaded(source) : source, options, this, {
      matrixOf: (object) => (object instanceof Container ? toWorld(object, this.world, matrix) : undefined),
      detach: () => this.removeFromParent(),
    });
    // PixiJS keeps bounds until this changes, and an effect's change with every step.
    let changes = 0;
    Object.defineProperty(this, "_didViewChangeTick", { get: () => changes++, set: () => {} });
    playByClock(this, options.ticker);
  }

  /** The box around its particles now, in its own space. */
  override get bounds(): Bounds {
    this.updateBounds();
    return this._bounds;
  }

  override collectRenderablesSimple(instructions: InstructionSet, renderer: Renderer, layer: RenderLayer): void {
    const { blendMode } = renderer.renderPipes;
    blendMode.pushBlendMode(this, this.groupBlendMode, instructions);
    queue(this, instructions, renderer);
    this.didViewUpdate = false;
    for (const child of this.children) child.collectRenderables(instructions, renderer, layer);
    blendMode.popBlendMode(instructions);
  }

  override destroy(options?: DestroyOptions): void {
    if (this.destroyed) return;
    super.destroy(options);
    this.player.dispose();
  }

  protected override updateBounds(): void {
    const { simulator, hidden, isInWorld } = this.player;
    const frame = simulator.frame({ hidden });
    if (frame.quadCount === 0) return this._bounds.set(0, 0, 0, 0);
    const [left, bottom, , right, top] = frame.bounds;
    const toOwn = isInWorld ? fromWorld(this, this.world, matrix) : Matrix.IDENTITY;
    this._bounds.clear().addFrame(left - MARGIN, -top - MARGIN, right + MARGIN, -bottom + MARGIN, toOwn);
  }
}
