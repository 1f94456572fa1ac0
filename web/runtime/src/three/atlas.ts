// All of an effect's sprites in one texture, so that it takes one draw call.
import { DataTexture, LinearFilter, LinearMipmapNearestFilter } from "three";
import type { SpritePixels } from "../sprites.js";

/** The mip levels that every sprite has to itself. A long, thin one has no coarser ones. */
export const SURE_LEVELS = 7;
/** Every GPU that matters takes a texture of this side. */
const SAFE_SIDE = 4096;

/** A sprite's part of the atlas. It is aligned to the shorter of its sides, which are powers of two. */
interface Cell {
  pixels: SpritePixels;
  index: number;
  width: number;
  height: number;
}

interface Layout {
  width: number;
  height: number;
  corners: [left: number, top: number][];
}

const shared = new Set<Atlas>();

function ceilToPowerOfTwo(value: number): number {
  return 2 ** Math.ceil(Math.log2(Math.max(value, 1)));
}

function ceilToMultiple(value: number, step: number): number {
  return Math.ceil(value / step) * step;
}

/** The coarsest level that a sprite has to itself. common.vert.glsl has the same rule. */
export function lastLevel(width: number, height: number): number {
  const alone = Math.max(Math.ceil(Math.log2(Math.min(width, height))), SURE_LEVELS);
  return Math.min(Math.floor(Math.log2(Math.max(width, height))), alone);
}

function cellFor(pixels: SpritePixels, index: number): Cell {
  const least = Math.min(Math.max(pixels.width, pixels.height), 2 ** SURE_LEVELS);
  const width = ceilToPowerOfTwo(Math.max(pixels.width, least));
  const height = ceilToPowerOfTwo(Math.max(pixels.height, least));
  return { pixels, index, width, height };
}

/** Lays cells in rows. They come tallest first, which aligns each row for all its cells. */
function layOut(cells: readonly Cell[], width: number): Layout {
  const corners: Layout["corners"] = [];
  let left = width;
  let top = 0;
  let bottom = 0;
  let coarsest = 1;
  for (const cell of cells) {
    const alignment = Math.min(cell.width, cell.height);
    coarsest = Math.max(coarsest, alignment);
    left = ceilToMultiple(left, alignment);
    if (left + cell.width > width) {
      left = 0;
      top = bottom;
      bottom += cell.height;
    }
    corners.push([left, top]);
    left += cell.width;
  }
  // Each level that is used must be exactly half of the one before.
  return { width, height: ceilToMultiple(Math.max(bottom, 1), coarsest), corners };
}

/** The layout of least area, among those that are no longer than they must be. */
function pack(cells: readonly Cell[]): Layout {
  const layouts: Layout[] = [];
  for (let width = Math.max(1, ...cells.map((cell) => cell.width)); width <= 4 * SAFE_SIDE; width *= 2) {
    layouts.push(layOut(cells, width));
  }
  const length = ({ width, height }: Layout): number => Math.max(width, height, SAFE_SIDE);
  return layouts.toSorted((a, b) => length(a) - length(b) || a.width * a.height - b.width * b.height)[0];
}

export class Atlas {
  readonly texture: DataTexture;
  /** For each sprite, its corner and then its size, each as x | y << 16. The disc has no size. */
  readonly places: Uint32Array;
  readonly #sprites: readonly (SpritePixels | null)[];
  #users = 0;

  /** A pool's players all use the same sprites, and share one texture. */
  static acquire(sprites: readonly (SpritePixels | null)[]): Atlas {
    const same = (other: Atlas): boolean =>
      other.#sprites.length === sprites.length && sprites.every((pixels, index) => pixels === other.#sprites[index]);
    const atlas = [...shared].find(same) ?? new Atlas(sprites);
    shared.add(atlas);
    atlas.#users++;
    return atlas;
  }

  private constructor(sprites: readonly (SpritePixels | null)[]) {
    this.#sprites = sprites;
    const cells = sprites
      .flatMap((pixels, index) => (pixels ? [cellFor(pixels, index)] : []))
      .toSorted((a, b) => b.height - a.height);
    const { width, height, corners } = pack(cells);
    const data = new Uint8Array(width * height * 4);
    const texels = new Uint32Array(data.buffer);
    this.places = new Uint32Array(sprites.length * 2);
    for (const [order, cell] of cells.entries()) {
      const { pixels } = cell;
      const [left, top] = corners[order];
      const line = pixels.width * 4;
      // A sprite's edges run on to fill its cell, since its coarsest levels reach past them.
      for (let row = 0; row < cell.height; row++) {
        const from = Math.min(row, pixels.height - 1) * line;
        const to = (top + row) * width + left;
        data.set(pixels.data.subarray(from, from + line), to * 4);
        texels.fill(texels[to + pixels.width - 1], to + pixels.width, to + cell.width);
      }
      this.places.set([left | (top << 16), pixels.width | (pixels.height << 16)], cell.index * 2);
    }
    this.texture = new DataTexture(data, width, height);
    this.texture.premultiplyAlpha = this.texture.generateMipmaps = this.texture.needsUpdate = true;
    this.texture.magFilter = LinearFilter;
    this.texture.minFilter = LinearMipmapNearestFilter;
  }

  release(): void {
    if (--this.#users > 0) return;
    shared.delete(this);
    this.texture.dispose();
  }
}
