// Has a module of its own composite the quads, and lays the result on the canvas. crates/particle-raster-wasm documents
// each function and its slots.
import base64 from "particle-raster.wasm";
import { compileBase64 } from "../base64.js";
import type { DrawList } from "../draw-list.js";
import { Handle, MIB, Shelf } from "../shelf.js";
import type { SpritePixels } from "../sprites.js";
import { Passes, type Context, type Style } from "./passes.js";

type Pointer = number;

interface Exports {
  memory: WebAssembly.Memory;
  painter_new(): Pointer;
  painter_slots(painter: Pointer): Pointer;
  painter_texels(painter: Pointer, count: number): Pointer;
  texture_new(painter: Pointer, width: number, height: number): Pointer;
  texture_free(texture: Pointer): void;
  painter_sprite(painter: Pointer, index: number, texture: Pointer): void;
  painter_stream(painter: Pointer, stream: number, floats: number): Pointer;
  painter_paint(painter: Pointer, first: number, end: number, covers: boolean, addsLight: boolean): Pointer;
}

/** A canvas of one size, and a view of the module's pixels for it. */
interface Scratch {
  context: OffscreenCanvasRenderingContext2D;
  image?: ImageData;
}

const Result = { cover: 0, light: 1, stride: 2, rows: 3, width: 4, height: 5, left: 6, top: 7, step: 8 } as const;

const shelf = new Shelf(32 * MIB);
const passes = new Passes();
let shared: SoftwarePainter | undefined;

export class SoftwarePainter {
  readonly #call = new WebAssembly.Instance(compileBase64(base64)).exports as unknown as Exports;
  readonly #pointer = this.#call.painter_new();
  readonly #textures = new WeakMap<SpritePixels, Handle>();
  readonly #scratches = new Map<number, Scratch>();
  #floatView = new Float32Array(0);
  #wordView = new Int32Array(0);

  /** The one that all players use, which is started when it is first wanted. */
  static get shared(): SoftwarePainter {
    return (shared ??= new SoftwarePainter());
  }

  /** Any call may grow the memory, which empties every view of it, so ask again after each. */
  get #floats(): Float32Array {
    if (this.#floatView.length === 0) this.#floatView = new Float32Array(this.#call.memory.buffer);
    return this.#floatView;
  }

  /** The same memory. */
  get #words(): Int32Array {
    if (this.#wordView.length === 0) this.#wordView = new Int32Array(this.#call.memory.buffer);
    return this.#wordView;
  }

  /** `matrix` leads to the canvas's pixels. Returns the most of those that a painted pixel spanned. */
  paint(
    context: Context,
    list: DrawList,
    matrix: Float64Array,
    style: Style,
    sprites: readonly (SpritePixels | null)[],
  ): number {
    const call = this.#call;
    let step = style.leastStep;
    for (let index = 0; index < sprites.length; index++) {
      const pixels = sprites[index];
      call.painter_sprite(this.#pointer, index, pixels ? this.#texture(pixels) : 0);
    }
    list.eachPainted(this.#copy);
    const slots = call.painter_slots(this.#pointer) / 4;
    this.#floats.set(matrix, slots);
    this.#floats[slots + 6] = context.canvas.width;
    this.#floats[slots + 7] = context.canvas.height;
    this.#floats[slots + 8] = style.leastStep;
    for (passes.rewind(); passes.next(list);) {
      const results = call.painter_paint(this.#pointer, passes.first, passes.end, passes.covers, passes.addsLight) / 4;
      if (results === 0) continue;
      step = Math.max(step, this.#words[results + Result.step]);
      this.#lay(context, results, Result.cover, style.coverWith);
      this.#lay(context, results, Result.light, style.lightWith);
    }
    return step;
  }

  readonly #copy = (stream: number, floats: Float32Array, length: number): void => {
    const address = this.#call.painter_stream(this.#pointer, stream, length);
    if (length > 0) this.#floats.set(length < floats.length ? floats.subarray(0, length) : floats, address / 4);
  };

  #texture(pixels: SpritePixels): number {
    const call = this.#call;
    const { width, height, data } = pixels;
    let handle = this.#textures.get(pixels);
    if (!handle) this.#textures.set(pixels, (handle = new Handle(call.texture_free)));
    const pointer = handle.use();
    if (pointer) return pointer;
    const address = call.painter_texels(this.#pointer, width * height);
    new Uint8Array(call.memory.buffer).set(data, address);
    return handle.hold(call.texture_new(this.#pointer, width, height), shelf, data.length * 2);
  }

  /** Draws one of the two images of a painting, whose results start at this word. */
  #lay(context: Context, results: number, image: 0 | 1, operation: GlobalCompositeOperation): void {
    const words = this.#words;
    const address = words[results + image];
    if (address === 0) return;
    const stride = words[results + Result.stride];
    const rows = words[results + Result.rows];
    const key = (stride * 8192 + rows) * 2 + image;
    let scratch = this.#scratches.get(key);
    if (!scratch) {
      scratch = { context: new OffscreenCanvas(stride, rows).getContext("2d") as OffscreenCanvasRenderingContext2D };
      this.#scratches.set(key, scratch);
    }
    if (scratch.image?.data.byteOffset !== address) {
      const bytes = new Uint8ClampedArray(this.#call.memory.buffer, address, stride * rows * 4);
      scratch.image = new ImageData(bytes, stride);
    }
    const width = words[results + Result.width];
    const height = words[results + Result.height];
    const step = words[results + Result.step];
    const left = words[results + Result.left] - step;
    const top = words[results + Result.top] - step;
    scratch.context.putImageData(scratch.image, 0, 0, 0, 0, width + 1, height + 1);
    context.globalCompositeOperation = operation;
    context.imageSmoothingEnabled = step > 1;
    context.drawImage(scratch.context.canvas, 0, 0, width, height, left, top, width * step, height * step);
  }
}
