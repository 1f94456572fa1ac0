export type { Curve, Emission, Emitter, Forces, RenderParticle, SubEmitter, Vec3 } from "particle-runtime";
export { colorAt, hexToLinear, sampleGradient } from "./colors.js";
export { easeFraction, opacityAt, sampleCurve, sizeAt } from "./curves.js";
export { Rng } from "./rng.js";
export { ParticleSimulator, type ParticleSimulatorOptions } from "./simulator.js";
export type {
  ColorStop,
  EmitterShape,
  Extent,
  InterpSpec,
  ParticleAppearance,
  ParticleField,
  ParticleSystem,
  SubTrigger,
  Turbulence,
} from "./system.js";
