// Turns the names in an effect into pixels.
import { wasm } from "./wasm.js";

/** Straight RGBA bytes in rows from the top, such as an `ImageData`. */
export interface SpritePixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array | Uint8ClampedArray;
}

/** Pixels, or a loaded image, bitmap, canvas or three.js texture. It is read once, when first used. */
export type SpriteSource = SpritePixels | { readonly width: number; readonly height: number };

/** Sprites by the names that a system uses. `.png` is optional on either side. */
export type Sprites = Readonly<Record<string, SpriteSource>>;

const LARGEST_SIDE = 4096;
const builtins = new Map<string, SpritePixels>();
const read = new WeakMap<SpriteSource, SpritePixels>();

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

/**
 * Whether it is one of the first nine built-ins, whose names have always been reserved. A later one's name may mean an
 * older effect's own PNG, so a loader always asks for that file.
 */
export function isReserved(name: string): boolean {
  return resolve(name).paths.length === 1 && builtin(name) !== null;
}

/** The core's rule for names: the files that one means, or none and the reason. */
export function resolve(name: string): { paths: string[]; problem?: string } {
  const core = wasm();
  core.sendText(name);
  const isUsable = core.call.sprite_paths(core.port);
  const answer = core.receiveText();
  return isUsable ? { paths: answer.split("\\") } : { paths: [], problem: answer };
}

/**
 * The files to try for a sprite, best first. Each is relative to the folder of `system.json`, has `/` between its
 * parts, and is not escaped. Throws if no game could load the name, as when it leads out of that folder.
 */
export function spritePaths(name: string): string[] {
  const { paths, problem } = resolve(name);
  if (problem) throw refusal(theSprite(name), problem);
  return paths;
}

function refusal(subject: string, problem: string): Error {
  return new Error(`${subject} ${problem}`);
}

function theSprite(name: string): string {
  return `The sprite ${JSON.stringify(name)}`;
}

/** The same for all names that mean one file. A name that means none can still be supplied, as it is spelt. */
function identity(name: string): string {
  return (resolve(name).paths[0] ?? name).replace(/\.png$/i, "");
}

function keyOf(name: string, supplied: Sprites): string | undefined {
  if (Object.hasOwn(supplied, name)) return name;
  const wanted = identity(name);
  return Object.keys(supplied).find((key) => identity(key) === wanted);
}

/** The supplied sprite of this name, or else the built-in one. */
export function named(name: string, supplied: Sprites): SpritePixels | null {
  const key = keyOf(name, supplied);
  return key === undefined ? builtin(name) : pixelsOf(theSprite(name), supplied[key]);
}

/** `subject` starts the message of an error. */
export function pixelsOf(subject: string, given: SpriteSource): SpritePixels {
  const texture = given as { isTexture?: true; image?: SpriteSource } | undefined;
  const source: SpriteSource | undefined = texture?.isTexture ? texture.image : given;
  if (!source || !(source.width > 0 && source.height > 0)) {
    throw refusal(subject, "has no size; pass an image, and wait until it has loaded");
  }
  return pixelsOfImage(subject, source);
}

function pixelsOfImage(subject: string, source: SpriteSource): SpritePixels {
  const known = read.get(source);
  if (known) return known;
  const { width, height } = source;
  if (Math.max(width, height) > LARGEST_SIDE)
    throw refusal(subject, `is over the limit of ${LARGEST_SIDE} pixels a side`);
  let pixels: SpritePixels;
  if ("data" in source) {
    const fits = Number.isInteger(width) && Number.isInteger(height) && source.data.length === width * height * 4;
    if (!fits) throw refusal(subject, `needs ${width} × ${height} × 4 bytes of RGBA, not ${source.data.length}`);
    pixels = source;
  } else {
    const context = typeof OffscreenCanvas === "function" && new OffscreenCanvas(width, height).getContext("2d");
    if (!context) throw refusal(subject, "cannot be read without OffscreenCanvas; pass { width, height, data }");
    context.drawImage(source as CanvasImageSource, 0, 0, width, height);
    pixels = context.getImageData(0, 0, width, height);
  }
  read.set(source, pixels);
  return pixels;
}
