import { mistake, warnOnce } from "./complaints.js";
import { capturedFloats, particlesIn, type RenderParticle } from "./particles.js";
import { DrawList } from "./draw-list.js";
import type { ColliderOptions, WorldCollider } from "./drive/collider.js";
import { setColliders } from "./drive/colliders.js";
import { emit, type EmitOptions } from "./drive/emit.js";
import type { EventBuffer, EventHandler, EventKind } from "./drive/events.js";
import { Follower, type Followed, type FollowOptions } from "./drive/follow.js";
import type { ParamInput, ParamInputs } from "./drive/params.js";
import { Effect } from "./effect.js";
import type { Frame, FrameView } from "./frame.js";
import { namedMesh, suppliedMesh, warnOfMissingMesh, type FittedMesh, type Meshes } from "./meshes.js";
import { warnOfMissingPicture } from "./pictures.js";
import { checkPlacement, type PlacementInput } from "./placement.js";
import { Play, type Offloader } from "./play.js";
import { builtin, named, type SpritePixels, type Sprites } from "./sprites.js";
import type { SystemInput } from "./system-input.js";
import type { ParticleSystem, Vec3 } from "./system.js";
import { Flag, wasm } from "./wasm.js";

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
  /** The same, and gravity and wind do not turn with the effect either. By default, as the system says. */
  worldSpace?: boolean | undefined;
  /** Nothing is born until `emit` or `resume`. */
  stopped?: boolean | undefined;
  /** The values that parameters start with. */
  params?: ParamInputs | undefined;
  /** The solids of the game's world that it starts with. */
  colliders?: readonly WorldCollider[] | undefined;
  /** The share of the authored particles to emit, from 0 to 1. */
  emissionScale?: number | undefined;
  /** Called once a play, by the step or seek that finds it finished. */
  onComplete?: (() => void) | undefined;
}

/** The key of an option that only this package can give. */
export const OFFLOADER = Symbol("offloader");

const PLAIN_VIEW: FrameView = {};
const NO_OPTIONS = {};

function toCap(count: number): number {
  return Number.isNaN(count) ? 10_000 : Math.floor(Math.max(count, 0));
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

function flagsOf(options: SimulatorOptions, effect: Effect): number {
  const given = { ...options, worldSpace: options.worldSpace ?? effect.worldSpace };
  let flags = 0;
  for (const [name, bit] of Object.entries(Flag)) if (given[name as keyof typeof Flag]) flags |= bit;
  return flags;
}

/** Gives a simulator the options that are in the game's coordinates. A player does so once it has said what those are. */
export function giveInputs(simulator: ParticleSimulator, { params, colliders }: SimulatorOptions): void {
  playOf(simulator).params.setEach(params);
  if (colliders) simulator.setColliders(colliders);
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
    const effect = Effect.of(system);
    const offloader = (options as { [OFFLOADER]?: Offloader })[OFFLOADER];
    const play = (this.#play = new Play(effect, flagsOf(options, effect), offloader));
    this.system = system;
    this.onComplete = options.onComplete;
    play.limit(toCap(options.maxParticles ?? NaN), toShare(options.emissionScale ?? 1));
    play.reset(toSeed(options.seed));
    if (options.placement) play.placer.take(options.placement);
    giveInputs(this, options);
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

  /** Whether `stop()` holds. */
  get isStopped(): boolean {
    return wasm().call.play_stopped(this.#play.pointer) !== 0;
  }

  /** The events of the last step, of the kinds that are listened for or have handlers. It allocates nothing. */
  get events(): EventBuffer {
    return this.#play.events;
  }

  /** Whether the last step was so long that the events of its later part were passed over. */
  get missedEvents(): boolean {
    return this.#play.events.missed;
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
    this.#play.placer.sync();
    this.#play.advance(dtMs, false);
    this.#play.events.deliver();
    this.#notify();
  }

  /** Goes to any time, forwards or back, with no events. */
  seek(timeMs: number): void {
    this.#play.placer.sync();
    this.#play.advance(timeMs, true);
    this.#play.events.clear();
    this.#completed &&= this.isFinished;
    this.#notify();
  }

  /** Starts again from time 0, with another seed if one is given. The placement, the limits and all inputs stay. */
  reset(seed?: number): void {
    // `reset` may be given as an event listener, whose event is no seed.
    this.#play.reset(typeof seed === "object" ? undefined : toSeed(seed));
    this.#play.events.clear();
    this.#completed = false;
  }

  /** Ceases to emit. Live particles play out. */
  stop(): void {
    wasm().call.play_stop(this.#play.steer());
  }

  /** Emits again after `stop()`. */
  resume(): void {
    wasm().call.play_resume(this.#play.steer());
    this.#completed &&= this.isFinished;
  }

  /** Moves the effect. If it leaves particles behind, the next step, or else `overMs`, spreads its births along the way. */
  place(placement: PlacementInput, overMs?: number): void {
    checkPlacement(placement);
    this.#play.placer.move(placement, false, overMs);
  }

  /** Moves the effect, and leaves no particles along the way. With no placement, it is for a jump of what carries it. */
  teleport(placement?: PlacementInput): void {
    if (placement !== undefined) checkPlacement(placement);
    this.#play.placer.move(placement, true);
  }

  /** Keeps the effect on an object, with its position and rotation but not its scale, until it is given null. */
  follow(object: Followed | null, options: FollowOptions = NO_OPTIONS): void {
    const core = wasm();
    const play = this.#play;
    const { placer } = play;
    const { inheritVelocity = 0 } = options;
    if (typeof inheritVelocity !== "number") throw mistake("inheritVelocity", inheritVelocity, "a share, such as 0.5");
    placer.follower = object === null ? undefined : new Follower(object, options, play.effect, placer.host);
    if (inheritVelocity !== 0 && !placer.leavesBehind) {
      warnOnce('"inheritVelocity" does nothing while particles move with the effect; play it with "worldSpace"');
    }
    const pointer = play.steer();
    core.slots[0] = inheritVelocity;
    core.call.play_inherit(core.port, pointer);
    if (object) placer.move(undefined, true);
  }

  /** Sets a parameter, within its range. A point is in the game's world, and stays put there. */
  set(name: string, value: ParamInput): void {
    this.#play.params.set(name, value);
  }

  /** Puts a parameter back to its default. */
  unset(name: string): void {
    this.#play.params.unset(name);
  }

  /** A parameter's value now, whether it is set, derived or at its default. A colour is sRGB, from 0 to 1. */
  get(name: string): number | Vec3 {
    return this.#play.params.get(name);
  }

  /**
   * Gives birth to particles now, as a burst of the named emitter does, even while stopped. With no `count`, it is the
   * emitter's own. Returns how many the cap and the emission scale let through.
   */
  emit(emitter: string, count?: number, options: EmitOptions = NO_OPTIONS): number {
    const born = emit(this.#play, emitter, count, options);
    this.#completed &&= born === 0;
    return born;
  }

  /** Calls `handler` at the end of each step, for each event of this kind in it. */
  on(kind: EventKind, handler: EventHandler): void {
    this.#play.events.on(kind, handler);
  }

  /** Drops one handler. Given none, it drops all of this kind, and stops listening for it. */
  off(kind: EventKind, handler?: EventHandler): void {
    this.#play.events.off(kind, handler);
  }

  /** Chooses the kinds that `events` holds, besides those that have handlers. */
  listen(kinds: readonly EventKind[]): void {
    this.#play.events.listen(kinds);
  }

  /** Replaces the game's colliders. They stay put however the effect moves, so call it again when they move. */
  setColliders(colliders: readonly WorldCollider[], options: ColliderOptions = NO_OPTIONS): void {
    setColliders(this.#play, colliders, options);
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
    return particlesIn(capturedFloats());
  }

  /** The id of each particle that `capture()` gives, in its order. Each is its particle's for life. */
  ids(): number[] {
    const core = wasm();
    core.call.play_ids(core.port, this.#play.pointer);
    return Array.from(new Float64Array(core.memory.buffer, core.integer(0), core.integer(1)));
  }

  /** The draw list, for a custom renderer. It allocates nothing. */
  frame(view: FrameView = PLAIN_VIEW): Frame {
    this.#play.placer.sync();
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

  /** Frees its memory at once. It still works afterwards, and goes on from where it was. */
  dispose(): void {
    this.#play.handle.release();
  }

  #notify(): void {
    if (!this.onComplete || this.#completed || !this.isFinished) return;
    this.#completed = true;
    this.onComplete();
  }
}
