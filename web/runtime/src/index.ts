export type { Frame, FrameView, Tint } from "./frame.js";
export { loadEffect, parseSystem } from "./load.js";
export type { Placement, Point, Quaternion } from "./placement.js";
export { EffectPool, type KindOptions, type Poolable, type PooledEffect, type SpawnOptions } from "./pool.js";
export { ParticleSimulator, type RenderParticle, type SimulatorOptions } from "./simulator.js";
export type { SpritePixels, Sprites, SpriteSource } from "./sprites.js";
export type { Curve, Emission, Emitter, Forces, ParticleLook, ParticleSystem, SubEmitter, Vec3 } from "./system.js";
