import { warnOnce } from "./complaints.js";
import { DrawList } from "./draw-list.js";
import { Effect } from "./effect.js";
import type { Frame, FrameView } from "./frame.js";
import { namedMesh, suppliedMesh, warnOfMissingMesh, type FittedMesh, type Meshes } from "./meshes.js";
import { warnOfMissingPicture } from "./pictures.js";
import { firstPose, updatePose, type PlacementInput } from "./placement.js";
import { Play } from "./play.js";
import { builtin, named, type SpritePixels, type Sprites } from "./sprites.js";
import type { SystemInput } from "./system-input.js";
import type { ParticleSystem, Vec3 } from "./system.js";
import { wasm } from "./wasm.js";

/** How to play an effect. */
export interface SimulatorOptions {
  /** Mixed into every emitter's draws. The preview uses 0. Without it, emitters that have no seed vary each play. */
  seed?: number | undefined;
  /** Nothing is born while this many are alive. By default 10,000. */
  maxParticles?: number | undefined;
  /** Starts a loop in its steady state. */
  prewarm?: boolean | undefined;
  /** Makes a loop start in its steady state and repeat exactly, as its preview does. */
  periodic?: boolean | undefined;
  /** Where the effect starts. */
  placement?: PlacementInput | undefined;
  /** Particles stay where they were emitted when the effect moves, instead of moving with it. */
  leaveBehind?: boolean | undefined;
  /** The share of the authored particles to emit, from 0 to 1. */
  emissionScale?: number | undefined;
  /** Called once a play, by the step or seek that finds it finished. */
  onComplete?: (() => void) | undefined;
}

/** One live particle. */
export interface RenderParticle {
  position: Vec3;
  /** Its radius, as a multiple of 2% of the field's largest extent. */
  size: number;
  /** sRGB, from 0 to 1. */
  color: Vec3;
  opacity: number;
  velocity: Vec3;
  stretch: number;
}

/** What fits in WebAssembly's memory with room to spare. */
const LARGEST_CAP = 2_000_000;
const PARTICLE_FLOATS = 15;
const PLAIN_VIEW: FrameView = {};

function toCap(count: number): number {
  return Number.isNaN(count) ? 10_000 : Math.floor(Math.min(Math.max(count, 0), LARGEST_CAP));
}

function toShare(share: number): number {
  return Number.isNaN(share) ? 1 : Math.min(Math.max(share, 0), 1);
}

/** A seed from a URL or a form is text, and one from a hash may be a bigint. */
function toSeed(seed: unknown): number | undefined {
  if (typeof seed === "number" || seed === undefined || seed === null) return seed ?? undefined;
  const number = typeof seed === "string" || typeof seed === "bigint" ? Number(seed) : NaN;
  if (!Number.isNaN(number)) return number;
  warnOnce('a "seed" that is not a number is ignored');
  return undefined;
}

/** What lies behind a simulator, for the rest of this package. */
export let playOf: (simulator: ParticleSimulator) => Play;

/** One play of an effect. It is cheap to construct, and need not be disposed of. */
export class ParticleSimulator {
  readonly system: ParticleSystem;
  /** Called once a play, by the step or seek that finds it finished. */
  onComplete: (() => void) | undefined;
  readonly #play: Play;
  #list: DrawList | undefined;
  #completed = false;

  static {
    playOf = (simulator): Play => simulator.#play;
  }

  /** Throws if the system is malformed, naming the JSON path. */
  constructor(input: SystemInput, options: SimulatorOptions = {}) {
    const system = input as ParticleSystem;
    const play = (this.#play = new Play(Effect.of(system)));
    this.system = system;
    this.onComplete = options.onComplete;
    play.prewarm = Boolean(options.prewarm);
    play.periodic = Boolean(options.periodic);
    play.leaveBehind = Boolean(options.leaveBehind);
    play.limit(toCap(options.maxParticles ?? NaN), toShare(options.emissionScale ?? 1));
    play.reset(toSeed(options.seed));
    if (options.placement) this.#updatePose(options.placement);
  }

  /** The time since the play began. */
  get clockMs(): number {
    return this.#play.clockMs;
  }

  /** The particles alive now. */
  get liveCount(): number {
    return wasm().call.play_live(this.#play.pointer, -1);
  }

  /** The most particles that the system can have alive at once, were there no cap. */
  get projectedCount(): number {
    return this.#play.effect.projection;
  }

  /** Whether the system ever gives birth to a particle. */
  get isNonEmpty(): boolean {
    return this.projectedCount > 0;
  }

  /** Whether nothing is alive and nothing more will be born. A loop finishes only after `stop()`. */
  get isFinished(): boolean {
    return wasm().call.play_finished(this.#play.pointer) !== 0;
  }

  /** Nothing is born while this many are alive. */
  get maxParticles(): number {
    return this.#play.cap;
  }

  set maxParticles(count: number) {
    this.#play.limit(toCap(count), this.#play.emissionScale);
  }

  /** The share of the authored particles to emit, from 0 to 1. */
  get emissionScale(): number {
    return this.#play.emissionScale;
  }

  set emissionScale(share: number) {
    this.#play.limit(this.#play.cap, toShare(share));
  }

  /** Moves time on. A step that is not a positive, finite number does nothing. */
  step(dtMs: number): void {
    this.#play.advance(dtMs, false);
    this.#notify();
  }

  /** Goes to any time, forwards or back. */
  seek(timeMs: number): void {
    this.#play.advance(timeMs, true);
    this.#completed &&= this.isFinished;
    this.#notify();
  }

  /** Starts again from time 0, with another seed if one is given. The placement and the limits stay. */
  reset(seed?: number): void {
    // `reset` may be given as an event listener, whose event is no seed.
    this.#play.reset(typeof seed === "object" ? undefined : toSeed(seed));
    this.#completed = false;
  }

  /** Ceases to emit. Live particles play out. */
  stop(): void {
    this.#play.stop();
  }

  /** Moves the effect. With `leaveBehind`, the next step spreads its births along the way. */
  place(placement: PlacementInput): void {
    this.#move(placement, false);
  }

  /** Moves the effect, and leaves no particles along the way. */
  teleport(placement: PlacementInput): void {
    this.#move(placement, true);
  }

  /** The particles alive now, for each emitter in order. */
  emitterCounts(): number[] {
    const { effect, pointer } = this.#play;
    return Array.from({ length: effect.emitters }, (_, emitter) => wasm().call.play_live(pointer, emitter));
  }

  /** The particles alive now, as new objects. */
  capture(): RenderParticle[] {
    const core = wasm();
    core.call.play_capture(core.port, this.#play.pointer);
    const floats = new Float32Array(core.memory.buffer, core.integer(0), core.integer(1) * PARTICLE_FLOATS);
    const particles: RenderParticle[] = [];
    for (let at = 0; at < floats.length; at += PARTICLE_FLOATS) {
      particles.push({
        position: [floats[at], floats[at + 1], floats[at + 2]],
        size: floats[at + 9],
        color: [floats[at + 6], floats[at + 7], floats[at + 8]],
        opacity: floats[at + 10],
        velocity: [floats[at + 3], floats[at + 4], floats[at + 5]],
        stretch: floats[at + 11],
      });
    }
    return particles;
  }

  /** The draw list, for a custom renderer. It allocates nothing. */
  frame(view: FrameView = PLAIN_VIEW): Frame {
    this.#list ??= new DrawList(this.#play);
    this.#list.build(view);
    return this.#list;
  }

  /**
   * The sprites and maps that a frame's batches and materials index. Null is the default: a white disc that fills the
   * quad whatever its uvs, with an alpha that falls linearly from centre to rim. It stands in for a missing sprite, and
   * as a map it reads as 1. By default, each that is missing gets one warning.
   */
  sprites(supplied: Sprites = {}, onMissing?: (name: string) => void): (SpritePixels | null)[] {
    const { sprites, pictures } = this.#play.effect;
    const report = onMissing ?? ((name: string): void => warnOfMissingPicture(name, pictures));
    return sprites.map(({ kind, name }) => {
      if (kind === "disc") return null;
      const pixels = kind === "builtin" ? builtin(name) : named(name, supplied);
      if (!pixels) report(name);
      return pixels;
    });
  }

  /**
   * The meshes that a frame's `meshBatches` index. A cube stands in for one that is missing, which by default gets one
   * warning. Throws if one that is supplied cannot be drawn.
   */
  meshes(supplied: Meshes = {}, onMissing: (name: string) => void = warnOfMissingMesh): FittedMesh[] {
    return this.#play.effect.meshes.map((name) => namedMesh(name, () => suppliedMesh(name, supplied), onMissing));
  }

  /** Frees its memory at once. It still works afterwards, by replaying. */
  dispose(): void {
    this.#play.handle.release();
  }

  #move(placement: PlacementInput, teleport: boolean): void {
    const play = this.#play;
    // Built before the pose changes, or an evicted play would start its trail from the new place.
    void play.pointer;
    this.#updatePose(placement);
    play.place(teleport);
  }

  #updatePose(placement: PlacementInput): void {
    const play = this.#play;
    const pose = play.pose ?? firstPose(this.system);
    updatePose(pose, placement, this.system.dimensions, play.leaveBehind);
    play.pose = pose;
  }

  #notify(): void {
    if (!this.onComplete || this.#completed || !this.isFinished) return;
    this.#completed = true;
    this.onComplete();
  }
}
