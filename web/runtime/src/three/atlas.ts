// All of an effect's sprites in one texture, so that it takes one draw call.
import { DataTexture, LinearFilter, LinearMipmapNearestFilter } from "three";
import type { SpritePixels } from "../sprites.js";

const shared = new Set<Atlas>();

function ceilToPowerOfTwo(value: number): number {
  return 2 ** Math.ceil(Math.log2(Math.max(value, 1)));
}

/** Every second bit of an index along a Z-order curve, which is its x. */
function unzip(index: number): number {
  let value = 0;
  for (let bit = 0; bit < 16; bit++) value |= ((index >>> (2 * bit)) & 1) << bit;
  return value;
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

  /** Each sprite gets a square that is aligned to its own size, so that no mip level mixes two of them. */
  private constructor(sprites: readonly (SpritePixels | null)[]) {
    this.#sprites = sprites;
    const squares = sprites.flatMap((pixels, index) =>
      pixels ? [{ pixels, index, area: ceilToPowerOfTwo(Math.max(pixels.width, pixels.height)) ** 2 }] : [],
    );
    const area = ceilToPowerOfTwo(squares.reduce((sum, square) => sum + square.area, 0));
    const width = ceilToPowerOfTwo(Math.sqrt(area));
    const data = new Uint8Array(area * 4);
    this.places = new Uint32Array(sprites.length * 2);
    let used = 0;
    for (const { pixels, index, area: own } of squares.toSorted((a, b) => b.area - a.area)) {
      const [left, top, line] = [unzip(used), unzip(used >>> 1), pixels.width * 4];
      // A sprite's edges run on to fill its square, since the coarsest levels of an oblong one reach past them.
      for (let row = 0, side = Math.sqrt(own); row < side; row++) {
        const from = Math.min(row, pixels.height - 1) * line;
        const to = (top + row) * width + left;
        data.set(pixels.data.subarray(from, from + line), to * 4);
        const texels = new Uint32Array(data.buffer, to * 4, side);
        texels.fill(texels[pixels.width - 1], pixels.width);
      }
      this.places.set([left | (top << 16), pixels.width | (pixels.height << 16)], index * 2);
      used += own;
    }
    this.texture = new DataTexture(data, width, area / width);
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
