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

/** Where each value lies in a batch. */
export const Batch = { first: 0, count: 1, sprite: 2, alpha: 3, declared: 4, intensity: 5 } as const;
/** The same for a batch's entry in `batchMaterials`. */
export const BatchMaterial = { index: 0, additive: 1 } as const;
/** The same for a quad's shading and for a material, as far as they are read outside a shader. */
export const Shading = { span: 4 } as const;
export const Material = { map: 8 } as const;

/** The slots of `play_draw` for an empty view. */
const DEFAULTS = Float64Array.of(1, 0, 0, 0, 1, 0, 0, 0, 0, 0, NaN, 1, 1, 1, 1);
const tintScratch = [1, 1, 1, 1];
const NONE = new Float32Array(0);

/** Floats in the module's memory, viewed anew only when they move or outgrow the view. */
class Floats {
  address = 0;
  length = 0;
  #view: Float32Array = NONE;

  get view(): Float32Array {
    if (this.length > this.#view.length || (this.length > 0 && this.#view.byteOffset !== this.address)) {
      this.#view = new Float32Array(wasm().memory.buffer, this.address, this.length);
    }
    return this.#view;
  }
}

export class DrawList implements Frame {
  readonly play: Play;
  quadCount = 0;
  batchCount = 0;
  readonly #quads = new Floats();
  readonly #batches = new Floats();
  readonly #batchMaterials = new Floats();
  readonly #shading = new Floats();
  #cells: Uint16Array | undefined;
  #colors: Uint8Array | undefined;
  #uvs: Uint16Array | undefined;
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
    const { quads } = this;
    if (!this.#colors || !coincide(this.#colors, quads)) {
      this.#colors = new Uint8Array(quads.buffer, quads.byteOffset, quads.length * 4);
    }
    return this.#colors;
  }

  get uvs(): Uint16Array {
    const { quads } = this;
    if (!this.#uvs || !coincide(this.#uvs, quads)) {
      this.#uvs = new Uint16Array(quads.buffer, quads.byteOffset, quads.length * 2);
    }
    return this.#uvs;
  }

  get batchMaterials(): Float32Array | undefined {
    return this.#batchMaterials.length > 0 ? this.#batchMaterials.view : undefined;
  }

  get materials(): Float32Array | undefined {
    return this.play.effect.materials;
  }

  get shading(): Float32Array | undefined {
    return this.#shading.length > 0 ? this.#shading.view : undefined;
  }

  get cells(): Uint16Array | undefined {
    const { shading } = this;
    if (!shading) return undefined;
    if (!this.#cells || !coincide(this.#cells, shading)) {
      this.#cells = new Uint16Array(shading.buffer, shading.byteOffset, shading.length * 2);
    }
    return this.#cells;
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
    core.call.play_draw(core.port, pointer, Boolean(eye), view.blend === "alpha", hidden ? hidden.length : 0);
    this.#quads.address = core.integer(0);
    this.quadCount = core.integer(1);
    this.#quads.length = this.quadCount * QUAD_FLOATS;
    this.#batches.address = core.integer(2);
    this.batchCount = core.integer(3);
    this.#batches.length = this.batchCount * BATCH_FLOATS;
    this.#batchMaterials.address = core.integer(4);
    this.#batchMaterials.length = core.integer(5) * BATCH_MATERIAL_FLOATS;
    this.#shading.address = core.integer(6);
    this.#shading.length = core.integer(7) * SHADING_FLOATS;
  }
}

function coincide(a: ArrayBufferView, b: ArrayBufferView): boolean {
  return a.byteOffset === b.byteOffset && a.byteLength === b.byteLength;
}
