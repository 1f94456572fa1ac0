export type { ColliderOptions, WorldCollider } from "./drive/collider.js";
export type { EmitOptions } from "./drive/emit.js";
export type { EventBuffer, EventHandler, EventKind, ParticleEvent } from "./drive/events.js";
export type { Followed, FollowOptions } from "./drive/follow.js";
export type { ParamInput, ParamInputs } from "./drive/params.js";
export type { Frame, FrameView } from "./frame.js";
export { loadMeshes, namedMeshes } from "./load-meshes.js";
export { loadEffect, namedPictures, parseSystem, type LoadedEffect, type LoadOptions } from "./load.js";
export type { FittedMesh, MeshData, Meshes, MeshPart } from "./meshes.js";
export type { NamedPicture } from "./pictures.js";
export type { Euler, Placement, PlacementInput, Point, Quaternion } from "./placement.js";
export { EffectPool, type KindOptions, type PooledEffect } from "./pool/index.js";
export type { Poolable, SpawnOptions } from "./pool/member.js";
export type { RenderParticle } from "./particles.js";
export { ParticleSimulator, type SimulatorOptions } from "./simulator.js";
export { spritePaths, type SpritePixels, type Sprites, type SpriteSource } from "./sprites.js";
export type { SystemInput } from "./system-input.js";
export type {
  Curve,
  Emission,
  Emitter,
  Forces,
  Param,
  ParticleLook,
  ParticleSystem,
  SubEmitter,
  Vec3,
} from "./system.js";
export type { Tint, TintInput } from "./tint.js";
export { warmUp, type WarmUpOptions } from "./warm-up.js";
