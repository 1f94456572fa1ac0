// The compute simulator on a WebGPURenderer's own device.
import type { WebGPURenderer } from "three/webgpu";
import { mistake } from "../../complaints.js";
import { Kernels } from "../../compute/kernels.js";
import { ComputedPlay } from "../../compute/play.js";
import { checkRenderer, deviceOf } from "./backend.js";
import { StorageNodes } from "./storage.js";

/** What a player needs of a `ParticleCompute`. A game that has none does not carry its code. */
export interface Computer {
  readonly nodes: StorageNodes;
  start(kept: readonly string[]): ComputedPlay;
}

export const computers = new WeakMap<object, Computer>();

/** What all the players that simulate on one renderer's device share. Give it to each as its `compute`. */
export class ParticleCompute {
  readonly #kernels: Kernels | string;

  /** The renderer must have finished its `init()`. */
  constructor(renderer: WebGPURenderer) {
    if (typeof renderer !== "object" || renderer === null) throw mistake("renderer", renderer, "a WebGPURenderer");
    if (!checkRenderer(renderer).hasInitialized()) {
      throw new Error("A ParticleCompute needs the renderer's device, so first await renderer.init()");
    }
    const device = deviceOf(renderer);
    const kernels = device ? new Kernels(device) : "the renderer is using WebGL, which has no compute shaders";
    this.#kernels = kernels;
    computers.set(this, { nodes: StorageNodes.shared(), start: (kept) => new ComputedPlay(kernels, kept) });
  }

  /** Why its players are on the CPU, if they all are. */
  get fallback(): string | undefined {
    return typeof this.#kernels === "string" ? this.#kernels : this.#kernels.failure;
  }
}
