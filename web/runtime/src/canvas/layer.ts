// Has the module composite the quads, and lays the result on the canvas. crates/particle-wasm/src/layer says why.
import type { DrawList } from "../draw-list.js";
import { Handle, MIB, Shelf } from "../shelf.js";
import type { SpritePixels } from "../sprites.js";
import { wasm } from "../wasm.js";

export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

export interface Style {
  sprites: readonly (SpritePixels | null)[];
  /** The operations for alpha-blended quads, and for additive ones. */
  coverWith: GlobalCompositeOperation;
  lightWith: GlobalCompositeOperation;
  /** The fewest canvas pixels that one of the layer's spans. */
  leastStep: number;
}

/** A canvas of one size, and a view of the module's pixels for it. */
interface Scratch {
  context: OffscreenCanvasRenderingContext2D;
  image?: ImageData;
}

const shelf = new Shelf(32 * MIB);
const textures = new WeakMap<SpritePixels, Handle>();
const scratches = new Map<number, Scratch>();
let layer = 0;

/** False for the stand-ins for a context that games use in Node. */
export function canPaint(context: Context): boolean {
  // By name, since a context from another window is no instance of this one's class.
  const kind = (context as { [Symbol.toStringTag]?: string })[Symbol.toStringTag];
  const real = kind === "CanvasRenderingContext2D" || kind === "OffscreenCanvasRenderingContext2D";
  return real && typeof OffscreenCanvas === "function";
}

function texture(pixels: SpritePixels): number {
  const core = wasm();
  let handle = textures.get(pixels);
  if (!handle) textures.set(pixels, (handle = new Handle(core.call.texture_free)));
  const pointer = handle.use();
  if (pointer) return pointer;
  core.send(pixels.data);
  return handle.hold(core.call.texture_new(core.port, pixels.width, pixels.height), shelf, pixels.data.length * 2);
}

/** Returns the most canvas pixels that one of the layer's spanned. */
export function paint(context: Context, list: DrawList, matrix: Float64Array, style: Style): number {
  const { sprites, leastStep } = style;
  let step = leastStep;
  if (list.quadCount === 0) return step;
  const core = wasm();
  layer ||= core.call.layer_new();
  for (let index = 0; index < sprites.length; index++) {
    const pixels = sprites[index];
    core.call.layer_sprite(layer, index, pixels ? texture(pixels) : 0);
  }
  for (let pass = 0, more = 1; more; pass++) {
    core.slots.set(matrix);
    core.slots[6] = context.canvas.width;
    core.slots[7] = context.canvas.height;
    core.slots[8] = leastStep;
    more = core.call.layer_paint(core.port, layer, list.play.pointer, pass);
    if (core.integer(0) || core.integer(1)) step = Math.max(step, core.integer(8));
    lay(context, 0, style.coverWith);
    lay(context, 1, style.lightWith);
  }
  return step;
}

/** Draws the image whose address is in a slot of `layer_paint`'s results. */
function lay(context: Context, slot: number, operation: GlobalCompositeOperation): void {
  const core = wasm();
  const address = core.integer(slot);
  if (address === 0) return;
  const stride = core.integer(2);
  const rows = core.integer(3);
  const key = (stride * 8192 + rows) * 2 + slot;
  let scratch = scratches.get(key);
  if (!scratch) {
    scratch = { context: new OffscreenCanvas(stride, rows).getContext("2d") as OffscreenCanvasRenderingContext2D };
    scratches.set(key, scratch);
  }
  if (scratch.image?.data.byteOffset !== address) {
    scratch.image = new ImageData(new Uint8ClampedArray(core.memory.buffer, address, stride * rows * 4), stride);
  }
  const width = core.integer(4);
  const height = core.integer(5);
  const step = core.integer(8);
  const left = core.integer(6) - step;
  const top = core.integer(7) - step;
  scratch.context.putImageData(scratch.image, 0, 0, 0, 0, width + 1, height + 1);
  context.globalCompositeOperation = operation;
  context.imageSmoothingEnabled = step > 1;
  context.drawImage(scratch.context.canvas, 0, 0, width, height, left, top, width * step, height * step);
}
