import type { NodeMaterial } from "three/webgpu";
import { mistake } from "../../complaints.js";
import type { Computed } from "../../compute/api.js";
import { playOf } from "../../simulator.js";
import type { SystemInput } from "../../system-input.js";
import { BatchOf } from "../batch.js";
import { PlayerOf, type ParticleSystemPlayerOptions as SharedOptions } from "../player.js";
import type { SceneOptions } from "../stage.js";
import { NodeBackend } from "./backend.js";
import { computers, type ParticleCompute } from "./compute.js";

export * from "../api.js";
export type { Computed };
export { ParticleCompute } from "./compute.js";
export { SceneCollider } from "./scene-collider.js";

/** How to play an effect with a `WebGPURenderer`. */
export interface ParticleSystemPlayerOptions extends SharedOptions {
  /** Simulates in compute shaders what can be. `maxParticles` must hold the effect's `projectedCount`. */
  compute?: ParticleCompute | undefined;
  /** The names of emitters that stay on the CPU even so, where they have events. */
  keepOnCpu?: readonly string[] | undefined;
}

/** Plays an effect with a `WebGPURenderer`: one draw call for its quads, and one or two for each emitter of meshes. */
export class ParticleSystemPlayer extends PlayerOf<NodeMaterial> {
  /** Undefined unless it was given `compute`. */
  readonly computed: Computed | undefined;

  constructor(system: SystemInput, options: ParticleSystemPlayerOptions = {}) {
    const { compute, keepOnCpu = [] } = options;
    const computer = compute && computers.get(compute);
    if (compute && !computer) throw mistake("compute", compute, "a ParticleCompute");
    if (!Array.isArray(keepOnCpu)) throw mistake("keepOnCpu", keepOnCpu, "an array of emitters' names");
    const computed = computer?.start(keepOnCpu);
    const storage = computed?.isOnDevice ? computer?.nodes : undefined;
    super(system, options, (look) => new NodeBackend(look, computed, storage), computed);
    this.computed = computed;
    for (const name of keepOnCpu) playOf(this.simulator).indexOf("emitter", name);
  }
}

/** A group whose players are sorted against each other, and share one upload and their draw calls. */
export class ParticleBatch extends BatchOf<NodeMaterial> {
  constructor(options: SceneOptions = {}) {
    super(options, (look) => new NodeBackend(look));
  }
}
