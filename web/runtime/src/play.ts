// A simulator in WebAssembly memory, with all that it takes to build it again.
import { EMITTER_BYTES, type Effect } from "./effect.js";
import { Handle, MIB, Shelf } from "./shelf.js";
import { wasm } from "./wasm.js";

/** A particle with its one quad, and each further quad of a glow, trail, strip or beam. */
const PARTICLE_BYTES = 300;
const QUAD_BYTES = 64;
const SHADING_BYTES = 64;
/** An instance and its shading, and the copy of both that sorting takes. */
const INSTANCE_BYTES = 256;

/** Plays that a replay restores. */
const replayable = new Shelf(32 * MIB);
/** Plays that were trailed or throttled on their way. A replay forgets how, so they are kept much longer. */
const steered = new Shelf(128 * MIB);
const collected = new FinalizationRegistry<Handle>((handle) => handle.release());

function free(pointer: number): void {
  wasm().call.play_free(pointer);
}

export class Play {
  readonly effect: Effect;
  readonly handle = new Handle(free);
  clockMs = 0;
  cap = 10_000;
  emissionScale = 1;
  prewarm = false;
  periodic = false;
  leaveBehind = false;
  pose: Float64Array | undefined;
  #seed = 0;
  #seeded = false;
  #stoppedMs = Infinity;
  #registered = false;

  constructor(effect: Effect) {
    this.effect = effect;
  }

  get pointer(): number {
    return this.handle.use() || this.#build();
  }

  advance(timeMs: number, absolute: boolean): void {
    const core = wasm();
    const pointer = this.pointer;
    core.slots[0] = timeMs;
    core.call.play_advance(core.port, pointer, absolute);
    this.clockMs = core.slots[0];
    if (this.clockMs < this.#stoppedMs) this.#stoppedMs = Infinity;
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
    this.#seeded ||= typeof seed === "number";
    this.#seed = seed ?? (this.#seeded ? this.#seed : Math.random());
    this.clockMs = 0;
    this.#stoppedMs = Infinity;
    const pointer = this.handle.use();
    if (pointer) wasm().call.play_reset(pointer, this.#seed, this.#seeded);
  }

  stop(): void {
    wasm().call.play_stop(this.pointer);
    this.#stoppedMs = Math.min(this.#stoppedMs, this.clockMs);
  }

  /** Applies `pose`. */
  place(teleport: boolean): void {
    const core = wasm();
    const pointer = this.pointer;
    if (!this.pose) return;
    core.slots.set(this.pose);
    core.call.play_place(core.port, pointer, teleport);
    if (this.leaveBehind && this.clockMs > 0 && this.handle.shelf !== steered) this.#steer();
  }

  limit(cap: number, emissionScale: number): void {
    if (cap === this.cap && emissionScale === this.emissionScale) return;
    // A play that is under way is rebuilt first, so that its past keeps the old limits.
    const pointer = this.clockMs > 0 ? this.pointer : this.handle.use();
    this.cap = cap;
    this.emissionScale = emissionScale;
    if (pointer === 0) return;
    this.#applyLimits(pointer);
    if (this.handle.shelf !== steered || this.#weight() > this.handle.weight) this.#steer();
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
    return (emitters + 1) * EMITTER_BYTES + uncapped * (this.cap < projection ? this.cap / projection : 1);
  }

  #steer(): void {
    this.handle.hold(this.pointer, steered, this.#weight());
    if (!this.#registered) collected.register(this, this.handle);
    this.#registered = true;
  }

  #build(): number {
    const { clockMs, cap, prewarm, periodic, leaveBehind } = this;
    const stoppedMs = this.#stoppedMs;
    const { call } = wasm();
    const pointer = call.play_new(this.effect.pointer, this.#seed, this.#seeded, cap, prewarm, periodic, leaveBehind);
    this.handle.hold(pointer, this.handle.evictedFrom ?? replayable, this.#weight());
    this.clockMs = 0;
    this.#applyLimits(pointer);
    this.place(true);
    if (stoppedMs <= clockMs) {
      this.advance(stoppedMs, true);
      this.stop();
    }
    if (clockMs > 0) this.advance(clockMs, true);
    return pointer;
  }
}
