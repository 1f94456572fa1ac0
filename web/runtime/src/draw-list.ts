import type { Frame, FrameView } from "./frame.js";
import { writePoint } from "./placement.js";
import type { Play } from "./play.js";
import { toTint } from "./tint.js";
import { wasm } from "./wasm.js";

export const QUAD_FLOATS = 16;
export const BATCH_FLOATS = 6;
export const BATCH_MATERIAL_FLOATS = 2;
export const SHADING_FLOATS = 16;
export const MATERIAL_FLOATS = 64;
export const INSTANCE_FLOATS = 16;
const MESH_BATCH_FLOATS = 12;
export const LIGHT_FLOATS = 8;

/** Where each value lies in a batch. */
export const Batch = { first: 0, count: 1, sprite: 2, alpha: 3, declared: 4, intensity: 5 } as const;
/** The same for a batch's entry in `batchMaterials`. */
export const BatchMaterial = { index: 0, additive: 1 } as const;
/** The same for a quad's shading and for a material, as far as they are read outside a shader. */
export const Shading = { span: 4 } as const;
export const Material = { lit: 21, fresnel: 22 } as const;
/** The same for a light. */
export const Light = { position: 0, radius: 3, color: 4, intensity: 7 } as const;
/** The values of a batch's pass and of its faces. */
export const Pass = { opaque: 0, beforeQuads: 1, afterQuads: 2 } as const;
export const Faces = { both: 0, back: 1, front: 2 } as const;

/** The slots of `play_draw` for an empty view. */
const DEFAULTS = Float64Array.of(1, 0, 0, 0, 1, 0, 0, 0, 0, 0, NaN, 1, 1, 1, 1, 0);
const tintScratch = [1, 1, 1, 1];
const NONE = new Float32Array(0);

/** Floats in the module's memory, viewed anew only when they move or outgrow the view. */
class Floats {
  /** The number of items. */
  count = 0;
  readonly #stride: number;
  #address = 0;
  #view: Float32Array = NONE;
  #bytes: Uint8Array | undefined;
  #words: Uint16Array | undefined;

  constructor(stride: number) {
    this.#stride = stride;
  }

  /** Takes its address and its count from two of a call's results. */
  receive(slot: number): void {
    const core = wasm();
    this.#address = core.integer(slot);
    this.count = core.integer(slot + 1);
  }

  /** The floats that are in use. */
  get length(): number {
    return this.count * this.#stride;
  }

  get view(): Float32Array {
    const { length } = this;
    if (length > this.#view.length || (length > 0 && this.#view.byteOffset !== this.#address)) {
      this.#view = new Float32Array(wasm().memory.buffer, this.#address, length);
    }
    // Once the memory has grown, an old view has no buffer to view in another form.
    return this.#view.length > 0 ? this.#view : NONE;
  }

  get bytes(): Uint8Array {
    const { view } = this;
    if (!this.#bytes || !coincide(this.#bytes, view)) {
      this.#bytes = new Uint8Array(view.buffer, view.byteOffset, view.length * 4);
    }
    return this.#bytes;
  }

  get words(): Uint16Array {
    const { view } = this;
    if (!this.#words || !coincide(this.#words, view)) {
      this.#words = new Uint16Array(view.buffer, view.byteOffset, view.length * 2);
    }
    return this.#words;
  }

  /** Itself, unless it is empty. */
  get used(): this | undefined {
    return this.count > 0 ? this : undefined;
  }
}

export class DrawList implements Frame {
  readonly play: Play;
  quadCount = 0;
  batchCount = 0;
  instanceCount = 0;
  meshBatchCount = 0;
  lightCount = 0;
  readonly #quads = new Floats(QUAD_FLOATS);
  readonly #batches = new Floats(BATCH_FLOATS);
  readonly #batchMaterials = new Floats(BATCH_MATERIAL_FLOATS);
  readonly #shading = new Floats(SHADING_FLOATS);
  readonly #batchSoft = new Floats(1);
  readonly #instances = new Floats(INSTANCE_FLOATS);
  readonly #instanceShading = new Floats(SHADING_FLOATS);
  readonly #meshBatches = new Floats(MESH_BATCH_FLOATS);
  readonly #meshMaterials = new Floats(MATERIAL_FLOATS);
  readonly #lights = new Floats(LIGHT_FLOATS);
  readonly #materials = new Floats(MATERIAL_FLOATS);
  /** In the order of the results of `play_draw`. */
  readonly #streams = [
    this.#quads,
    this.#batches,
    this.#batchMaterials,
    this.#shading,
    this.#batchSoft,
    this.#instances,
    this.#instanceShading,
    this.#meshBatches,
    this.#meshMaterials,
    this.#lights,
    this.#materials,
  ];
  readonly #painted = [this.#quads, this.#batches, this.#batchMaterials, this.#shading, this.#materials, this.#lights];
  #bounds: Float64Array | undefined;

  constructor(play: Play) {
    this.play = play;
  }

  get quads(): Float32Array {
    return this.#quads.view;
  }

  get batches(): Float32Array {
    return this.#batches.view;
  }

  get colors(): Uint8Array {
    return this.#quads.bytes;
  }

  get uvs(): Uint16Array {
    return this.#quads.words;
  }

  /** Each stream that a software painter needs, in its order, and the floats of it that are in use. */
  eachPainted(take: (stream: number, floats: Float32Array, length: number) => void): void {
    for (let stream = 0; stream < this.#painted.length; stream++) {
      take(stream, this.#painted[stream].view, this.#painted[stream].length);
    }
  }

  get batchMaterials(): Float32Array | undefined {
    return this.#batchMaterials.used?.view;
  }

  get materials(): Float32Array | undefined {
    const { materials, boundFields } = this.play.effect;
    return materials && boundFields.length > 0 ? this.#materials.view : materials;
  }

  get shading(): Float32Array | undefined {
    return this.#shading.used?.view;
  }

  get cells(): Uint16Array | undefined {
    return this.#shading.used?.words;
  }

  get batchSoft(): Float32Array | undefined {
    return this.#batchSoft.used?.view;
  }

  get instances(): Float32Array | undefined {
    return this.#instances.used?.view;
  }

  get instanceColors(): Uint8Array | undefined {
    return this.#instances.used?.bytes;
  }

  get instanceShading(): Float32Array | undefined {
    return this.#instanceShading.used?.view;
  }

  get instanceCells(): Uint16Array | undefined {
    return this.#instanceShading.used?.words;
  }

  get meshBatches(): Float32Array | undefined {
    return this.#meshBatches.used?.view;
  }

  get meshMaterials(): Float32Array | undefined {
    return this.#meshMaterials.used?.view;
  }

  get lights(): Float32Array | undefined {
    return this.#lights.used?.view;
  }

  get bounds(): Float64Array {
    const core = wasm();
    core.call.play_bounds(core.port, this.play.pointer);
    this.#bounds ??= new Float64Array(6);
    for (let index = 0; index < 6; index++) this.#bounds[index] = core.slots[index];
    return this.#bounds;
  }

  build(view: FrameView): void {
    const core = wasm();
    const pointer = this.play.pointer;
    const { hidden, right, up, eye } = view;
    const tint = toTint(view.tint, tintScratch);
    if (hidden) {
      const address = core.call.port_bytes(core.port, hidden.length);
      for (let index = 0; index < hidden.length; index++) core.memory[address + index] = hidden[index] ? 1 : 0;
    }
    const { slots } = core;
    slots.set(DEFAULTS);
    if (right) writePoint("right", right, slots, 0);
    if (up) writePoint("up", up, slots, 3);
    if (eye) writePoint("eye", eye, slots, 6);
    if (view.pixelsPerUnit !== undefined) slots[9] = view.pixelsPerUnit;
    if (view.unitRadius !== undefined) slots[10] = view.unitRadius;
    if (tint) slots.set(tint, 11);
    if (view.soft !== undefined) slots[15] = view.soft;
    core.call.play_draw(
      core.port,
      pointer,
      Boolean(eye),
      view.blend === "alpha",
      Boolean(view.meshes),
      Boolean(view.scenery),
      hidden ? hidden.length : 0,
    );
    for (let index = 0; index < this.#streams.length; index++) this.#streams[index].receive(index * 2);
    this.quadCount = this.#quads.count;
    this.batchCount = this.#batches.count;
    this.instanceCount = this.#instances.count;
    this.meshBatchCount = this.#meshBatches.count;
    this.lightCount = this.#lights.count;
  }
}

function coincide(a: ArrayBufferView, b: ArrayBufferView): boolean {
  return a.byteOffset === b.byteOffset && a.byteLength === b.byteLength;
}
