import type { NodeMaterial } from "three/webgpu";
import type { SystemInput } from "../../system-input.js";
import { BatchOf } from "../batch.js";
import { PlayerOf, type ParticleSystemPlayerOptions } from "../player.js";
import type { SceneOptions } from "../stage.js";
import { NodeBackend } from "./backend.js";

export * from "../api.js";
export { SceneCollider } from "./scene-collider.js";

/** Plays an effect with a `WebGPURenderer`: one draw call for its quads, and one or two for each emitter of meshes. */
export class ParticleSystemPlayer extends PlayerOf<NodeMaterial> {
  constructor(system: SystemInput, options: ParticleSystemPlayerOptions = {}) {
    super(system, options, (look) => new NodeBackend(look));
  }
}

/** A group whose players are sorted against each other, and share one upload and their draw calls. */
export class ParticleBatch extends BatchOf<NodeMaterial> {
  constructor(options: SceneOptions = {}) {
    super(options, (look) => new NodeBackend(look));
  }
}
