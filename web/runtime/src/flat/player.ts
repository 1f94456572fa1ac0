// What an effect in a 2D engine's scene does, whatever the engine.
import { mistake } from "../complaints.js";
import { Assets } from "../gpu/assets.js";
import { mirrored } from "../placement.js";
import { mount, Player, type PlayerOptions } from "../player.js";
import { ParticleSimulator, playOf } from "../simulator.js";
import type { Sprites } from "../sprites.js";
import type { SystemInput } from "../system-input.js";
import { rehearse } from "../warm-up.js";
import { Flag } from "../wasm.js";
import type { Matrix2d } from "./batch.js";

/** What an engine's loader gives, or `loadEffect`; or a system alone. */
export type EffectSource = { readonly system: SystemInput; readonly sprites?: Sprites | undefined } | SystemInput;

/** How to play an effect in a 2D engine. */
export interface FlatPlayerOptions extends PlayerOptions {
  /** Plays by the engine's clock, unless it is pooled. True by default. */
  autoUpdate?: boolean | undefined;
  /** Destroys the object when that clock finds the effect finished. */
  autoDestroy?: boolean | undefined;
}

/** The engine's object that shows the effect. */
export interface FlatNode {
  visible: boolean;
  destroy(): void;
}

/** What a player needs of its engine. */
export interface FlatEngine {
  /** The matrix from one of its objects to the game's world, or undefined if it is not one of them. */
  matrixOf(object: object): Matrix2d | undefined;
  /** Takes the node out of its scene. */
  detach(): void;
}

/** Writes the matrix that leads to an object's world from a space that is the object's own, with y up. */
function writeUpright(matrix: Matrix2d | undefined, into: Float64Array): boolean {
  if (!matrix) return false;
  into.fill(0);
  into[0] = matrix.a;
  into[1] = matrix.b;
  into[3] = -matrix.c;
  into[4] = -matrix.d;
  into[8] = Math.sqrt(Math.abs(matrix.a * matrix.d - matrix.b * matrix.c));
  into[9] = matrix.tx;
  into[10] = matrix.ty;
  return true;
}

function unpack(source: EffectSource): { system: SystemInput; sprites?: Sprites | undefined } {
  if (typeof source !== "object" || source === null) throw mistake("effect", source, "a loaded effect or a system");
  return "system" in source ? source : { system: source };
}

/** Compiles and rehearses an effect, and holds its sprites in the atlas until they are released. */
export function preload(source: EffectSource): Assets {
  const { system, sprites } = unpack(source);
  const simulator = new ParticleSimulator(system);
  const assets = new Assets(simulator.sprites(sprites));
  rehearse(simulator, () => simulator.frame());
  simulator.dispose();
  return assets;
}

/**
 * Steers an effect in a 2D engine. Placements are in its object's own space. Parameters, events and colliders are in
 * the game's world. In both, y runs down and angles run clockwise.
 */
export class FlatPlayer extends Player {
  /** Whether the engine's clock moves it on. */
  autoUpdate: boolean;
  /** How fast that clock plays it. */
  timeScale = 1;
  /** @internal */
  readonly assets: Assets;
  readonly #node: FlatNode;
  readonly #autoDestroy: boolean;

  /** @internal */
  constructor(source: EffectSource, options: FlatPlayerOptions, node: FlatNode, engine: FlatEngine) {
    const { system, sprites } = unpack(source);
    super(system, { ...options, placement: mirrored(options.placement ?? {}) });
    this.autoUpdate = options.autoUpdate ?? true;
    this.#autoDestroy = Boolean(options.autoDestroy);
    this.#node = node;
    const host = {
      isFlat: true,
      moves: true,
      writeMount: (into: Float64Array): void => void writeUpright(engine.matrixOf(node), into),
      writeMatrix: (object: object, into: Float64Array): boolean => writeUpright(engine.matrixOf(object), into),
      detach: engine.detach,
    };
    mount(this, host, options);
    this.assets = new Assets(this.simulator.sprites({ ...sprites, ...options.sprites }));
  }

  get visible(): boolean {
    return this.#node.visible;
  }

  set visible(visible: boolean) {
    this.#node.visible = visible;
  }

  /**
   * Whether its particles are in the game's world, and so are drawn without the object's transform.
   * @internal
   */
  get isInWorld(): boolean {
    return (playOf(this.simulator).flags & Flag.worldSpace) !== 0;
  }

  /**
   * The engine's clock calls this.
   * @internal
   */
  tick(dtMs: number): void {
    if (!this.autoUpdate || playOf(this.simulator).isPooled || this.assets.isReleased) return;
    this.simulator.step(dtMs * this.timeScale);
    if (this.#autoDestroy && this.isFinished) this.dispose();
  }

  /** Frees its memory, and destroys its object. */
  override dispose(): void {
    if (this.assets.isReleased) return;
    this.assets.release();
    super.dispose();
    this.#node.destroy();
  }
}
