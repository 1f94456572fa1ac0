import { ParticleSystemPlayer as RuntimePlayer } from "particle-runtime/three";
import type { ParticleSystemPlayerOptions as RuntimeOptions } from "particle-runtime/three";
import type { Points } from "three";
import type { ParticleSystem } from "./system.js";

/** How to play an effect in three.js. */
export interface ParticleSystemPlayerOptions extends RuntimeOptions {
  /** A hint, which never limits the particles: the buffers grow as they need to. */
  capacity?: number | undefined;
}

// A subclass may give a member an unrelated type only if the base's is `any`. `Omit` would turn the methods into
// properties, which a game's own subclass could not override.
interface BasePlayer extends RuntimePlayer {
  // oxlint-disable-next-line typescript/no-explicit-any
  readonly points: any;
}
const BasePlayer = RuntimePlayer as new (system: ParticleSystem, options: RuntimeOptions) => BasePlayer;

/** Plays an effect in three.js. */
export class ParticleSystemPlayer extends BasePlayer {
  /** The object to add to a scene. It has the type that games expect, and is drawn as a mesh of quads. */
  declare readonly points: Points;

  constructor(system: ParticleSystem, options: ParticleSystemPlayerOptions = {}) {
    super(system, { ...options, capacity: undefined });
    this.points.name = "particle-system";
  }

  /** Frees its memory and its share of the GPU's, and removes `points` from its parent. */
  override dispose(): void {
    super.dispose();
    this.points.removeFromParent();
  }
}
