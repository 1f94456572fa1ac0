// What is the same for both of three.js's renderers.
export type { DepthSource } from "./backend.js";
export type { SceneColliderOptions } from "./depth-image.js";
export { ParticleLights } from "./lights.js";
export type { MeshSource } from "./mesh-data.js";
export type { ParticleSystemPlayerOptions } from "./player.js";
export type { SceneOptions as ParticleBatchOptions } from "./stage.js";
