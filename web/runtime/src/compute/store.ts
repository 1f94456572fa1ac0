// The buffers that hold one play's particles.
import { wasm } from "../wasm.js";
import { Usage, type Kernels } from "./kernels.js";

const SURFACES = 1;

export class Store {
  /** The tables, the surfaces, the bodies, the extras and the counts. */
  readonly buffers: GPUBuffer[] = [];
  readonly kernels: Kernels;
  jobBytes = 0;
  #group: GPUBindGroup | undefined;

  constructor(kernels: Kernels) {
    this.kernels = kernels;
  }

  get group(): GPUBindGroup {
    const { kernels } = this;
    return (this.#group ??= kernels.bind(
      kernels.storeLayout,
      this.buffers.map((buffer) => ({ buffer })),
    ));
  }

  get surfaces(): GPUBuffer {
    return this.buffers[SURFACES];
  }

  /** Makes what `compute_new` has just asked for. */
  allocate(): void {
    const [tables, tableWords, bodyBytes, extraBytes, countBytes, jobBytes] = wasm().slots;
    this.jobBytes = jobBytes;
    for (const bytes of [4 * tableWords, 0, bodyBytes, extraBytes, countBytes]) {
      this.buffers.push(this.kernels.buffer(bytes, Usage.storage));
    }
    this.kernels.upload(this.buffers[0], 0, tables, tableWords);
  }

  resizeSurfaces(samples: number): void {
    const old = this.surfaces;
    this.buffers[SURFACES] = this.kernels.buffer(4 * samples, Usage.storage);
    this.#group = undefined;
    old.destroy();
  }
}
