import type { RenderParticle } from "../particles.js";

/** A player's share of the compute simulator. */
export interface Computed {
  /** For each emitter, why it was left on the CPU, if it was. */
  readonly hindrances: readonly (string | undefined)[];
  /** Why the whole play is on the CPU, if it is. */
  readonly fallback: string | undefined;
  /** The bytes of its buffers on the device. */
  readonly deviceBytes: number;
  /** As the simulator's `capture()`, with the particles that are on the device. It is too slow for every frame. */
  readParticles(): Promise<RenderParticle[]>;
}
