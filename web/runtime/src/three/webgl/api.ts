import type { ShaderMaterial } from "three";
import type { SystemInput } from "../../system-input.js";
import { BatchOf } from "../batch.js";
import { PlayerOf, type ParticleSystemPlayerOptions } from "../player.js";
import type { SceneOptions } from "../stage.js";
import { WebGlBackend } from "./backend.js";

export * from "../api.js";
export { SceneCollider } from "./scene-collider.js";

/** Plays an effect with a `WebGLRenderer`: one draw call for its quads, and one or two for each emitter of meshes. */
export class ParticleSystemPlayer extends PlayerOf<ShaderMaterial> {
  constructor(system: SystemInput, options: ParticleSystemPlayerOptions = {}) {
    super(system, options, (look) => new WebGlBackend(look));
  }
}

/** A group whose players are sorted against each other, and share one upload and their draw calls. */
export class ParticleBatch extends BatchOf<ShaderMaterial> {
  constructor(options: SceneOptions = {}) {
    super(options, (look) => new WebGlBackend(look));
  }
}
