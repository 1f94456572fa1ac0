import type { PlacementInput } from "./placement.js";
import { ParticleSimulator, type SimulatorOptions } from "./simulator.js";
import type { Sprites } from "./sprites.js";
import type { SystemInput } from "./system-input.js";
import { toTint, type Tint, type TintInput } from "./tint.js";

/** What both players take. */
export interface PlayerOptions extends SimulatorOptions {
  /** The images that the system names. */
  sprites?: Sprites | undefined;
  /** Multiplies every particle's red, green, blue and opacity. */
  tint?: TintInput | undefined;
}

/** What both players do. */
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
    this.simulator = new ParticleSimulator(system, options);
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

  /** Moves the effect. With `leaveBehind`, the next update spreads its births along the way. */
  place(placement: PlacementInput): void {
    this.simulator.place(placement);
  }

  /** Moves the effect, and leaves no particles along the way. */
  teleport(placement: PlacementInput): void {
    this.simulator.teleport(placement);
  }

  /** Frees its memory at once. */
  dispose(): void {
    this.simulator.dispose();
  }
}
