// Turns the names in an effect into pixels.
import { wasm } from "./wasm.js";

/** Straight RGBA bytes in rows from the top, such as an `ImageData`. */
export interface SpritePixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array | Uint8ClampedArray;
}

/** Pixels, or a loaded image, bitmap or canvas. It is read once, when first used. */
export type SpriteSource = SpritePixels | { readonly width: number; readonly height: number };

/** Sprites by the names that a system uses. `.png` is optional on either side. */
export type Sprites = Readonly<Record<string, SpriteSource>>;

const LARGEST_SIDE = 4096;
const builtins = new Map<string, SpritePixels>();
const read = new WeakMap<SpriteSource, SpritePixels>();
const warned = new Set<string>();

export function builtin(name: string): SpritePixels | null {
  const known = builtins.get(name);
  if (known) return known;
  const core = wasm();
  core.sendText(name);
  const side = core.call.builtin_pixels(core.port);
  if (side === 0) return null;
  const pixels = { width: side, height: side, data: core.receive() };
  builtins.set(name, pixels);
  return pixels;
}

/** The supplied sprite of this name, or else the built-in one. */
export function named(name: string, supplied: Sprites): SpritePixels | null {
  const key = [name, `${name}.png`, name.replace(/\.png$/i, "")].find((spelling) => Object.hasOwn(supplied, spelling));
  return key === undefined ? builtin(name) : pixelsOf(name, supplied[key]);
}

export function warnOnce(name: string): void {
  if (warned.has(name)) return;
  warned.add(name);
  console.warn(`particle-runtime: the sprite ${JSON.stringify(name)} is not in "sprites", so it is drawn as a disc`);
}

function pixelsOf(name: string, source: SpriteSource): SpritePixels {
  const known = read.get(source);
  if (known) return known;
  const refusal = (problem: string): Error => new Error(`The sprite ${JSON.stringify(name)} ${problem}`);
  const { width, height } = source;
  if (!(width > 0 && height > 0)) throw refusal("has no size; pass an image, and wait until it has loaded");
  if (Math.max(width, height) > LARGEST_SIDE) throw refusal(`is over the limit of ${LARGEST_SIDE} pixels a side`);
  let pixels: SpritePixels;
  if ("data" in source) {
    const fits = Number.isInteger(width) && Number.isInteger(height) && source.data.length === width * height * 4;
    if (!fits) throw refusal(`needs ${width} × ${height} × 4 bytes of RGBA, not ${source.data.length}`);
    pixels = source;
  } else {
    const context = typeof OffscreenCanvas === "function" && new OffscreenCanvas(width, height).getContext("2d");
    if (!context) throw refusal("cannot be read without OffscreenCanvas; pass { width, height, data }");
    context.drawImage(source as CanvasImageSource, 0, 0, width, height);
    pixels = context.getImageData(0, 0, width, height);
  }
  read.set(source, pixels);
  return pixels;
}
