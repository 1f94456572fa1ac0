export type { Frame, FrameView } from "./frame.js";
export { loadEffect, parseSystem, type LoadOptions } from "./load.js";
export type { Euler, Placement, PlacementInput, Point, Quaternion } from "./placement.js";
export { EffectPool, type KindOptions, type PooledEffect } from "./pool/index.js";
export type { Poolable, SpawnOptions } from "./pool/member.js";
export { ParticleSimulator, type RenderParticle, type SimulatorOptions } from "./simulator.js";
export { spritePaths, type SpritePixels, type Sprites, type SpriteSource } from "./sprites.js";
export type {
  Curve,
  Emission,
  Emitter,
  Forces,
  ParticleLook,
  ParticleSystem,
  SubEmitter,
  SystemInput,
  Vec3,
} from "./system.js";
export type { Tint, TintInput } from "./tint.js";
