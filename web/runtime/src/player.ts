import type { Tint } from "./frame.js";
import type { Placement } from "./placement.js";
import { ParticleSimulator, type SimulatorOptions } from "./simulator.js";
import type { Sprites } from "./sprites.js";
import type { ParticleSystem } from "./system.js";

/** What both players take. */
export interface PlayerOptions extends SimulatorOptions {
  /** The images that the system names. */
  sprites?: Sprites | undefined;
  /** Multiplies every particle's red, green, blue and opacity. */
  tint?: Tint | undefined;
}

/** What both players do. */
export abstract class Player {
  readonly simulator: ParticleSimulator;
  /** Multiplies every particle's red, green, blue and opacity. */
  tint: Tint | undefined;
  /** Leaves out of the picture each emitter whose entry is true. */
  hidden: readonly boolean[] | undefined;
  /** Whether it is drawn. */
  abstract visible: boolean;

  protected constructor(system: ParticleSystem, options: PlayerOptions) {
    this.simulator = new ParticleSimulator(system, options);
    this.tint = options.tint;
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
  place(placement: Placement): void {
    this.simulator.place(placement);
  }

  /** Moves the effect, and leaves no particles along the way. */
  teleport(placement: Placement): void {
    this.simulator.teleport(placement);
  }

  /** Frees its memory at once. */
  dispose(): void {
    this.simulator.dispose();
  }
}
