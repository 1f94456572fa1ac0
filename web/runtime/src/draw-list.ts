import type { Frame, FrameView } from "./frame.js";
import { writePoint } from "./placement.js";
import type { Play } from "./play.js";
import { toTint } from "./tint.js";
import { wasm } from "./wasm.js";

export const QUAD_FLOATS = 16;
export const BATCH_FLOATS = 6;

/** Where each value lies in a batch. */
export const Batch = { first: 0, count: 1, sprite: 2, alpha: 3, declared: 4, intensity: 5 } as const;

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
  }
}

function coincide(a: ArrayBufferView, b: ArrayBufferView): boolean {
  return a.byteOffset === b.byteOffset && a.byteLength === b.byteLength;
}
