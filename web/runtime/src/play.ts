// A simulator in WebAssembly memory, with all that it takes to build it again.
import { mistake, refusal } from "./complaints.js";
import type { ColliderOptions, WorldCollider } from "./drive/collider.js";
import { Events } from "./drive/events.js";
import { Params } from "./drive/params.js";
import { Placer } from "./drive/placer.js";
import { EMITTER_BYTES, type Effect } from "./effect.js";
import { Handle, MIB, Shelf } from "./shelf.js";
import { wasm } from "./wasm.js";

/** A particle with its one quad, and each further quad of a glow, trail, strip or beam. */
const PARTICLE_BYTES = 300;
const QUAD_BYTES = 64;
const SHADING_BYTES = 64;
/** An instance and its shading, and the copy of both that sorting takes. */
const INSTANCE_BYTES = 256;

/** What fits in WebAssembly's memory with room to spare, and the largest budget. */
const LARGEST_CAP = 2_000_000;
const LARGEST_DEVICE_CAP = 4_000_000;

const shelf = new Shelf(32 * MIB);
/** For plays whose particles are on a device, which no snapshot holds. */
const pinned = new Shelf(Infinity);

/** Runs a play's particles on a device. */
export interface Offloader {
  readonly isOnDevice: boolean;
  /** Builds the play's simulator, or returns 0 to leave that to the CPU. */
  build(play: Play, seed: number, isSeeded: boolean): number;
  /** Runs the work that the simulator has queued. */
  flush(): void;
}

/** What is left of a play once it is freed. It is apart from the play, since a handle must not refer to its owner. */
class Remains {
  /** Whether a game has done anything to it that a replay would not. */
  isSteered = false;
  snapshot: Uint8Array | undefined;

  free(pointer: number): void {
    const core = wasm();
    if (this.isSteered) {
      core.call.play_save(core.port, pointer);
      this.snapshot = core.receive();
    }
    core.call.play_free(pointer);
  }
}

export class Play {
  readonly effect: Effect;
  readonly flags: number;
  readonly handle: Handle;
  readonly offloader: Offloader | undefined;
  readonly placer = new Placer(this);
  readonly params = new Params(this);
  readonly events = new Events(this);
  clockMs = 0;
  cap = 10_000;
  emissionScale = 1;
  /** Whether it has emitted on demand, so that only its cap limits it. */
  isOpen = false;
  /** Whether a pool steps it, so that an engine's clock must not. */
  isPooled = false;
  /** What it was last given, for a pool to give it again. */
  colliders: readonly WorldCollider[] | undefined;
  colliderOptions: ColliderOptions | undefined;
  /** A pool's, which is called just before and just after each emit. */
  aroundEmit: (() => void) | undefined;
  readonly #remains = new Remains();
  #seed = 0;
  #seeded = false;
  #surfaceBytes = 0;

  constructor(effect: Effect, flags = 0, offloader?: Offloader) {
    this.offloader = offloader;
    this.effect = effect;
    this.flags = flags;
    this.handle = new Handle(this.#remains.free.bind(this.#remains));
  }

  get pointer(): number {
    return this.handle.use() || this.#build();
  }

  /** The pointer, for a change that a replay would not make. From now on, it is freed to a snapshot. */
  steer(): number {
    const { pointer } = this;
    this.#remains.isSteered = true;
    return pointer;
  }

  advance(timeMs: number, absolute: boolean): void {
    const core = wasm();
    // Which births fit under a cap, and when those of a bound rate fall, may depend on the whole past.
    const pointer = this.effect.isDriven ? this.steer() : this.pointer;
    core.slots[0] = timeMs;
    core.call.play_advance(core.port, pointer, absolute);
    this.clockMs = core.slots[0];
    this.offloader?.flush();
  }

  /** The seed that it was given, if any. */
  get seed(): number | undefined {
    return this.#seeded ? this.#seed : undefined;
  }

  /** Makes each later `reset` draw a seed of its own, until one is given. */
  forgetSeed(): void {
    this.#seeded = false;
  }

  reset(seed: number | undefined): void {
    const pointer = this.#pointerUnlessReplayed();
    this.#seeded ||= typeof seed === "number";
    this.#seed = seed ?? (this.#seeded ? this.#seed : Math.random());
    this.clockMs = 0;
    this.isOpen = false;
    if (pointer) wasm().call.play_reset(pointer, this.#seed, this.#seeded);
  }

  limit(wanted: number, emissionScale: number): void {
    const cap = Math.min(wanted, this.offloader?.isOnDevice ? LARGEST_DEVICE_CAP : LARGEST_CAP);
    if (cap === this.cap && emissionScale === this.emissionScale) return;
    // A play that is under way is rebuilt first, so that its past keeps the old limits.
    const pointer = this.clockMs > 0 ? this.steer() : this.#pointerUnlessReplayed();
    this.cap = cap;
    this.emissionScale = emissionScale;
    if (pointer === 0) return;
    this.#applyLimits(pointer);
    this.reweigh();
  }

  /** Tells the shelf if it has grown. `surfaceBytes` are those of its height fields and depth images. */
  reweigh(surfaceBytes = this.#surfaceBytes): void {
    this.#surfaceBytes = surfaceBytes;
    if (this.#weight() > this.handle.weight) this.#hold(this.pointer);
  }

  /** The index of an emitter or a parameter. Throws if there is none, suggesting the nearest name. */
  indexOf(kind: "emitter" | "parameter", name: string): number {
    const index = (kind === "emitter" ? this.effect.emitterNames : this.effect.paramNames).indexOf(name);
    if (index >= 0) return index;
    if (typeof name !== "string") throw mistake(kind, name, "a name");
    const core = wasm();
    const { pointer } = this;
    core.sendText(name);
    core.call.play_unknown(core.port, pointer, kind === "emitter");
    throw refusal(core.receiveText());
  }

  /** It is 0 if it is freed and a replay will do. */
  #pointerUnlessReplayed(): number {
    return this.#remains.snapshot ? this.pointer : this.handle.use();
  }

  #applyLimits(pointer: number): void {
    const core = wasm();
    core.slots[0] = this.emissionScale;
    core.call.play_limit(core.port, pointer, this.cap);
  }

  #weight(): number {
    const { projection, quads, emitters, materials, meshLooks } = this.effect;
    const furtherQuads = Math.max(quads - projection, 0);
    const particleBytes = PARTICLE_BYTES + (meshLooks.length > 0 ? INSTANCE_BYTES : 0);
    const uncapped = projection * particleBytes + furtherQuads * QUAD_BYTES + (materials ? quads * SHADING_BYTES : 0);
    const capped = this.isOpen
      ? this.cap * particleBytes
      : uncapped * (this.cap < projection ? this.cap / projection : 1);
    return (emitters + 1) * EMITTER_BYTES + capped + this.#surfaceBytes;
  }

  #hold(pointer: number): void {
    this.handle.hold(pointer, this.offloader?.isOnDevice ? pinned : shelf, this.#weight());
  }

  #build(): number {
    const core = wasm();
    const remains = this.#remains;
    const pointer =
      this.offloader?.build(this, this.#seed, this.#seeded) ||
      core.call.play_new(this.effect.pointer, this.#seed, this.#seeded, this.cap, this.flags);
    this.#hold(pointer);
    this.#applyLimits(pointer);
    this.placer.restore(pointer);
    if (remains.snapshot) {
      core.send(remains.snapshot);
      core.call.play_load(core.port, pointer);
      remains.snapshot = undefined;
    } else if (this.clockMs > 0) {
      this.advance(this.clockMs, true);
    }
    return pointer;
  }
}
