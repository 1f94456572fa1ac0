// The compute pipelines of one device.
import { wasm } from "../wasm.js";
import { kernelSource } from "./shaders.js";

/** Those of `GPUBufferUsage`, which a page that has no WebGPU lacks. */
export const Usage = { mapRead: 1, copySource: 4, copyDestination: 8, uniform: 64, storage: 128 } as const;
const COMPUTE_STAGE = 4;

/** What the kernels and the vertex stage need. A device that is in compatibility mode may have less. */
const LIMITS = {
  maxStorageBuffersPerShaderStage: 8,
  maxStorageBuffersInVertexStage: 7,
  maxComputeInvocationsPerWorkgroup: 256,
} as const;
/** A storage buffer that is bound must have room for one of its elements. */
const LEAST_BYTES = 32;
const ERRORS = ["validation", "out-of-memory", "internal"] as const;

/** Why a play cannot go on with the device. */
class DeviceFailure extends Error {}

export class Kernels {
  readonly device: GPUDevice;
  readonly storeLayout: GPUBindGroupLayout;
  readonly workLayout: GPUBindGroupLayout;
  /** Why no play can use the device, if none can. */
  failure: string | undefined;
  #module: GPUShaderModule | undefined;
  /** By the address of each one's name in the module's memory, and then by its length and its level. */
  readonly #pipelines = new Map<number, GPUComputePipeline>();

  constructor(device: GPUDevice) {
    const [read, written] = [{ type: "read-only-storage" }, { type: "storage" }] as const;
    const layout = (buffers: GPUBufferBindingLayout[]): GPUBindGroupLayout =>
      device.createBindGroupLayout({
        entries: buffers.map((buffer, binding) => ({ binding, visibility: COMPUTE_STAGE, buffer })),
      });
    this.device = device;
    this.storeLayout = layout([read, read, written, written, written]);
    this.workLayout = layout([{ type: "uniform", hasDynamicOffset: true }, read, written, written]);
    const limits = device.limits as unknown as Record<string, number | undefined>;
    const [short] = Object.entries(LIMITS).find(([name, least]) => (limits[name] ?? least) < least) ?? [];
    if (short) this.failure = `the device's ${short} is below WebGPU's default`;
    void device.lost.then(() => (this.failure ??= "the graphics device was lost"));
  }

  /** Does some work, and takes the device's errors from it, which come later. */
  attempt(work: () => void, onFailure: (reason: string) => void): void {
    const { device } = this;
    for (const filter of ERRORS) device.pushErrorScope(filter);
    let failure: string | undefined;
    try {
      work();
    } catch (error) {
      if (!(error instanceof DeviceFailure)) throw error;
      failure = error.message;
    } finally {
      const report = (error: GPUError | null): void => {
        if (error) onFailure(`the graphics driver failed (${error.message})`);
      };
      // It is refused only once the device is gone, which `lost` tells.
      for (let scope = 0; scope < ERRORS.length; scope++) device.popErrorScope().then(report, () => {});
    }
    if (failure) onFailure(failure);
  }

  /** The kernel whose name lies at this address. It is compiled when it is first needed. */
  pipeline(address: number, length: number, level: number): GPUComputePipeline {
    const { device } = this;
    const key = (address * 256 + length) * 256 + level;
    let pipeline = this.#pipelines.get(key);
    if (pipeline) return pipeline;
    const entryPoint = new TextDecoder().decode(wasm().memory.subarray(address, address + length));
    const module = (this.#module ??= device.createShaderModule({ label: "particles", code: kernelSource() }));
    pipeline = device.createComputePipeline({
      label: entryPoint,
      layout: device.createPipelineLayout({ bindGroupLayouts: [this.storeLayout, this.workLayout] }),
      compute: { module, entryPoint, constants: { LEVEL: level } },
    });
    this.#pipelines.set(key, pipeline);
    return pipeline;
  }

  /** One of at least this size. */
  buffer(bytes: number, usage: number): GPUBuffer {
    const { maxBufferSize, maxStorageBufferBindingSize } = this.device.limits;
    if (bytes > maxBufferSize || (usage & Usage.storage && bytes > maxStorageBufferBindingSize)) {
      throw new DeviceFailure(`the play needs a buffer of ${bytes} bytes, which is over the device's limit`);
    }
    return this.device.createBuffer({ size: Math.max(bytes, LEAST_BYTES), usage: usage | Usage.copyDestination });
  }

  bind(layout: GPUBindGroupLayout, bindings: GPUBufferBinding[]): GPUBindGroup {
    return this.device.createBindGroup({
      layout,
      entries: bindings.map((resource, binding) => ({ binding, resource })),
    });
  }

  /** Writes words of the module's memory to a buffer, from its word `first` on. */
  upload(buffer: GPUBuffer, first: number, address: number, words: number): void {
    if (words > 0) this.device.queue.writeBuffer(buffer, 4 * first, wasm().memory.buffer, address, 4 * words);
  }
}
