import type { ColliderOptions, WorldCollider } from "./drive/collider.js";
import type { EmitOptions } from "./drive/emit.js";
import type { EventHandler, EventKind } from "./drive/events.js";
import type { Followed, FollowOptions } from "./drive/follow.js";
import type { ParamInput } from "./drive/params.js";
import type { Host } from "./drive/placer.js";
import { mirrored, type PlacementInput } from "./placement.js";
import { giveInputs, ParticleSimulator, playOf, type SimulatorOptions } from "./simulator.js";
import type { Sprites } from "./sprites.js";
import type { SystemInput } from "./system-input.js";
import type { Vec3 } from "./system.js";
import { toTint, type Tint, type TintInput } from "./tint.js";
import { Flag } from "./wasm.js";

/** What every player takes. */
export interface PlayerOptions extends SimulatorOptions {
  /** The images that the system names. */
  sprites?: Sprites | undefined;
  /** Multiplies every particle's red, green, blue and opacity. */
  tint?: TintInput | undefined;
}

/** Tells a player's simulator what the game's coordinates are, and then gives it the options that are in those. */
export function mount({ simulator }: Player, host: Host, options: PlayerOptions): void {
  const play = playOf(simulator);
  play.placer.host = host;
  giveInputs(simulator, options);
  if (host.moves && play.flags & Flag.worldSpace) play.placer.mindMount();
}

/** Takes a player out of the game's scene, and leaves it all that it holds. */
export function setAside(player: { readonly simulator: ParticleSimulator; visible: boolean }): void {
  player.visible = false;
  playOf(player.simulator).placer.host?.detach?.();
}

/** What every player does. */
export abstract class Player {
  readonly simulator: ParticleSimulator;
  /** Leaves out of the picture each emitter whose entry is true. */
  hidden: readonly boolean[] | undefined;
  /** Whether it is drawn. */
  abstract visible: boolean;
  #tint: TintInput | undefined;
  /** Holds a tint that is not an array. Each has its own, since the caller may keep what it reads. */
  #tintChannels: number[] = [];

  protected constructor(system: SystemInput, options: PlayerOptions) {
    this.simulator = new ParticleSimulator(system, { ...options, params: undefined, colliders: undefined });
    this.tint = options.tint;
  }

  /** Multiplies every particle's red, green, blue and opacity. It follows changes to an array or a `THREE.Color`. */
  get tint(): Tint | undefined {
    return toTint(this.#tint, this.#tintChannels);
  }

  set tint(tint: TintInput | undefined) {
    this.#tintChannels = [];
    // A bad one throws here, and not in the middle of a render.
    toTint(tint, this.#tintChannels);
    this.#tint = tint;
  }

  /** Whether nothing is alive and nothing more will be born. */
  get isFinished(): boolean {
    return this.simulator.isFinished;
  }

  /** Moves time on. */
  update(dtSeconds: number): void {
    this.simulator.step(dtSeconds * 1000);
  }

  /** Goes to any time, forwards or back. */
  seek(timeMs: number): void {
    this.simulator.seek(timeMs);
  }

  /** Starts again from time 0, with another seed if one is given. */
  reset(seed?: number): void {
    this.simulator.reset(seed);
  }

  /** Ceases to emit. Live particles play out. */
  stop(): void {
    this.simulator.stop();
  }

  /** Emits again after `stop()`. */
  resume(): void {
    this.simulator.resume();
  }

  /** Moves the effect. If it leaves particles behind, the next update, or else `overMs`, spreads its births along the way. */
  place(placement: PlacementInput, overMs?: number): void {
    this.simulator.place(this.#upright(placement), overMs);
  }

  /** Moves the effect, and leaves no particles along the way. With no placement, it is for a jump of what carries it. */
  teleport(placement?: PlacementInput): void {
    this.simulator.teleport(placement === undefined ? undefined : this.#upright(placement));
  }

  /** Keeps the effect on an object, with its position and rotation but not its scale, until it is given null. */
  follow(object: Followed | null, options?: FollowOptions): void {
    this.simulator.follow(object, options);
  }

  /** Sets a parameter, within its range. A point is in the game's world, and stays put there. */
  set(name: string, value: ParamInput): void {
    this.simulator.set(name, value);
  }

  /** Puts a parameter back to its default. */
  unset(name: string): void {
    this.simulator.unset(name);
  }

  /** A parameter's value now. */
  get(name: string): number | Vec3 {
    return this.simulator.get(name);
  }

  /** Gives birth to particles now, as a burst of the named emitter does. Returns how many. */
  emit(emitter: string, count?: number, options?: EmitOptions): number {
    return this.simulator.emit(emitter, count, options);
  }

  /** Calls `handler` at the end of each update, for each event of this kind in it. */
  on(kind: EventKind, handler: EventHandler): void {
    this.simulator.on(kind, handler);
  }

  /** Drops one handler, or all of this kind. */
  off(kind: EventKind, handler?: EventHandler): void {
    this.simulator.off(kind, handler);
  }

  /** Replaces the game's colliders. They stay put however the effect moves, so call it again when they move. */
  setColliders(colliders: readonly WorldCollider[], options?: ColliderOptions): void {
    this.simulator.setColliders(colliders, options);
  }

  /** Frees its memory at once. */
  dispose(): void {
    this.simulator.dispose();
  }

  #upright(placement: PlacementInput): PlacementInput {
    return playOf(this.simulator).placer.host?.isFlat ? mirrored(placement) : placement;
  }
}
