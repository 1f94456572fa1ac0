// The draw list as a texture. It depends on the camera, so it is built in `onBeforeRender`, and by then three.js has
// already uploaded this frame's attributes, but not yet its textures.
import { DataTexture, RGBAIntegerFormat, UnsignedIntType } from "three";
import { Batch, BATCH_FLOATS, BATCH_MATERIAL_FLOATS, BatchMaterial, QUAD_FLOATS } from "../draw-list.js";
import type { Frame } from "../frame.js";

const QUADS_A_ROW = 256;
/**
 * Four texels are the quad. After all the quads, one more for each is its style: its sprite's place, its covering and
 * its material as 16 bits each, and its intensity. If the effect has a material, four more each are its shading.
 */
const PLAIN_TEXELS = 5;
const SHADED_TEXELS = 9;
const WIDTH = QUADS_A_ROW * PLAIN_TEXELS;
const COVERS_FULLY = 0xffff;

export class QuadTexture {
  readonly capacity: number;
  readonly texture: DataTexture;
  readonly #words: Uint32Array;
  readonly #floats: Float32Array;

  constructor(quads: number, isShaded: boolean) {
    this.capacity = Math.ceil((quads * 1.25 + 1) / QUADS_A_ROW) * QUADS_A_ROW;
    const rows = Math.ceil((this.capacity * (isShaded ? SHADED_TEXELS : PLAIN_TEXELS)) / WIDTH);
    this.#words = new Uint32Array(WIDTH * rows * 4);
    this.#floats = new Float32Array(this.#words.buffer);
    this.texture = new DataTexture(this.#words, WIDTH, rows, RGBAIntegerFormat, UnsignedIntType);
    this.texture.internalFormat = "RGBA32UI";
  }

  /** `places` is the atlas's. */
  fill({ quads, batches, batchCount, batchMaterials, shading }: Frame, places: Uint32Array): void {
    const words = this.#words;
    const floats = this.#floats;
    floats.set(quads);
    if (shading) floats.set(shading, this.capacity * PLAIN_TEXELS * 4);
    let at = this.capacity * QUAD_FLOATS;
    for (let index = 0; index < batchCount; index++) {
      const batch = index * BATCH_FLOATS;
      const place = batches[batch + Batch.sprite] * 2;
      let style = batches[batch + Batch.alpha] * COVERS_FULLY;
      if (batchMaterials) {
        const material = batchMaterials[index * BATCH_MATERIAL_FLOATS + BatchMaterial.index];
        const additive = batchMaterials[index * BATCH_MATERIAL_FLOATS + BatchMaterial.additive];
        style = Math.round(style * (1 - additive)) | (material << 16);
      }
      for (const end = at + batches[batch + Batch.count] * 4; at < end; at += 4) {
        words[at] = places[place];
        words[at + 1] = places[place + 1];
        words[at + 2] = style;
        floats[at + 3] = batches[batch + Batch.intensity];
      }
    }
    this.texture.needsUpdate = true;
  }
}
