// The draw list as a texture. It depends on the camera, so it is built in `onBeforeRender`, and by then three.js has
// already uploaded this frame's attributes, but not yet its textures.
import { DataTexture, RGBAIntegerFormat, UnsignedIntType } from "three";
import { Batch, BATCH_FLOATS, QUAD_FLOATS } from "../draw-list.js";
import type { Frame } from "../frame.js";

const QUADS_A_ROW = 256;
/** Four texels are the quad. After all the quads, one more for each is its sprite's place, its blend and intensity. */
const TEXELS_A_QUAD = 5;

export class QuadTexture {
  readonly capacity: number;
  readonly texture: DataTexture;
  readonly #words: Uint32Array;
  readonly #floats: Float32Array;

  constructor(quads: number) {
    const rows = Math.ceil((quads * 1.25 + 1) / QUADS_A_ROW);
    this.capacity = rows * QUADS_A_ROW;
    this.#words = new Uint32Array(this.capacity * TEXELS_A_QUAD * 4);
    this.#floats = new Float32Array(this.#words.buffer);
    this.texture = new DataTexture(this.#words, QUADS_A_ROW * TEXELS_A_QUAD, rows, RGBAIntegerFormat, UnsignedIntType);
    this.texture.internalFormat = "RGBA32UI";
  }

  /** `places` is the atlas's. */
  fill({ quads, batches, batchCount }: Frame, places: Uint32Array): void {
    const words = this.#words;
    const floats = this.#floats;
    floats.set(quads);
    let at = this.capacity * QUAD_FLOATS;
    for (let batch = 0; batch < batchCount * BATCH_FLOATS; batch += BATCH_FLOATS) {
      const place = batches[batch + Batch.sprite] * 2;
      for (const end = at + batches[batch + Batch.count] * 4; at < end; at += 4) {
        words[at] = places[place];
        words[at + 1] = places[place + 1];
        words[at + 2] = batches[batch + Batch.alpha];
        floats[at + 3] = batches[batch + Batch.intensity];
      }
    }
    this.texture.needsUpdate = true;
  }
}
