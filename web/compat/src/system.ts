// The parts of `system.json`, under the names that existing games import.
import type * as runtime from "particle-runtime";

/** A particle effect, as stored in `system.json`. */
export interface ParticleSystem extends Omit<runtime.ParticleSystem, "dimensions"> {
  /** 2 or 3. Playing any other throws. */
  dimensions: number;
}

/** The space that an effect is made for. Its origin is a corner. */
export type ParticleField = runtime.ParticleSystem["field"];

/** The region that particles are born in. */
export type EmitterShape = runtime.Emitter["shape"];

/** A shape's measurements. */
export type Extent = runtime.Emitter["extent"];

/** Curl noise. */
export type Turbulence = NonNullable<runtime.Forces["turbulence"]>;

/** How an emitter's particles look. */
export type ParticleAppearance = runtime.ParticleLook;

/** A colour at one point of a particle's life. */
export type ColorStop = NonNullable<ParticleAppearance["colorGradient"]>[number];

/** How a curve moves from its first value to its last. */
export type InterpSpec = runtime.Curve["interp"];

/** When a particle triggers a sub-emitter. */
export type SubTrigger = runtime.SubEmitter["on"];
