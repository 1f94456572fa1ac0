// Carries out the core's work on a device, as particle-gpu's runner does.
import { wasm } from "../wasm.js";
import { Usage } from "./kernels.js";
import type { Store } from "./store.js";

/** The first word of each kind of command, and the words that one has. */
const Command = { run: 0, resizeSurfaces: 1, writeSurface: 2, read: 3, length: 7 } as const;

/** Each buffer's place among a runner's. */
export const Scratch = { jobs: 0, lists: 1, order: 2, output: 3 } as const;
const USAGES = [Usage.uniform, Usage.storage, Usage.storage, Usage.storage | Usage.copySource];

/** It keeps the buffers that work needs, which only grow. */
export class Runner {
  readonly buffers: GPUBuffer[] = [];
  readonly #store: Store;
  #group: GPUBindGroup | undefined;
  #encoder: GPUCommandEncoder | undefined;
  #pass: GPUComputePassEncoder | undefined;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Runs what `compute_work` has just answered with. What is to be read back is added to `reads`, to be mapped. */
  run(reads?: GPUBuffer[]): void {
    const store = this.#store;
    const { kernels } = store;
    const { slots, memory } = wasm();
    const [commands, count, jobs, jobWords, lists, listWords, orderWords, outputWords] = slots;
    this.#fit([Math.max(jobWords, store.jobBytes / 4), listWords, orderWords, outputWords]);
    kernels.upload(this.buffers[Scratch.jobs], 0, jobs, jobWords);
    kernels.upload(this.buffers[Scratch.lists], 0, lists, listWords);
    const words = new Uint32Array(memory.buffer, commands, count * Command.length);
    for (let at = 0; at < words.length; at += Command.length) {
      const kind = words[at];
      if (kind === Command.run) {
        this.#dispatch(words, at + 1);
        continue;
      }
      this.#submit();
      if (kind === Command.resizeSurfaces) store.resizeSurfaces(words[at + 1]);
      else if (kind === Command.writeSurface)
        kernels.upload(store.surfaces, words[at + 1], words[at + 2], words[at + 3]);
      else reads?.push(this.#copyOutput(4 * words[at + 1]));
    }
    this.#submit();
  }

  /** Replaces any buffer that has fewer words than it needs. */
  #fit(needs: number[]): void {
    const { buffers } = this;
    const { kernels, jobBytes } = this.#store;
    for (const [index, words] of needs.entries()) {
      if (buffers[index]?.size >= 4 * words) continue;
      buffers[index]?.destroy();
      this.#group = undefined;
      // An eighth to spare, or an effect that is filling up would need a new one in each frame.
      buffers[index] = kernels.buffer(4 * (words + (words >> 3)), USAGES[index]);
    }
    this.#group ??= kernels.bind(
      kernels.workLayout,
      buffers.map((buffer, index) => (index === Scratch.jobs ? { buffer, size: jobBytes } : { buffer })),
    );
  }

  /** From `at`: its kernel's name and level, its job's first byte, and its workgroups along x and y. */
  #dispatch(words: Uint32Array, at: number): void {
    const { kernels, group } = this.#store;
    this.#encoder ??= kernels.device.createCommandEncoder();
    const pass = (this.#pass ??= this.#encoder.beginComputePass());
    // Browsers warn of an empty one.
    if (words[at + 4] === 0) return;
    pass.setPipeline(kernels.pipeline(words[at], words[at + 1], words[at + 2]));
    pass.setBindGroup(0, group);
    pass.setBindGroup(1, this.#group as GPUBindGroup, words, at + 3, 1);
    pass.dispatchWorkgroups(words[at + 4], words[at + 5]);
  }

  #copyOutput(bytes: number): GPUBuffer {
    const { kernels } = this.#store;
    const copy = kernels.buffer(bytes, Usage.mapRead);
    this.#encoder = kernels.device.createCommandEncoder();
    this.#encoder.copyBufferToBuffer(this.buffers[Scratch.output], 0, copy, 0, bytes);
    this.#submit();
    return copy;
  }

  #submit(): void {
    this.#pass?.end();
    if (this.#encoder) this.#store.kernels.device.queue.submit([this.#encoder.finish()]);
    this.#encoder = this.#pass = undefined;
  }
}
