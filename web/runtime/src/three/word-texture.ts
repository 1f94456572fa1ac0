import { DataTexture, RGBAIntegerFormat, UnsignedIntType } from "three";

const WIDTH = 1280;

/** An array that a vertex shader reads with `fetch`, four words to a texel. */
export class WordTexture {
  readonly texture: DataTexture;
  readonly words: Uint32Array;
  /** The same memory. */
  readonly floats: Float32Array;

  constructor(texels: number) {
    const rows = Math.ceil(texels / WIDTH);
    this.words = new Uint32Array(WIDTH * rows * 4);
    this.floats = new Float32Array(this.words.buffer);
    this.texture = new DataTexture(this.words, WIDTH, rows, RGBAIntegerFormat, UnsignedIntType);
    this.texture.internalFormat = "RGBA32UI";
  }
}

/** Room for this many items, and some to grow into. */
export function roomFor(count: number): number {
  return Math.ceil((count * 1.25 + 1) / 256) * 256;
}
