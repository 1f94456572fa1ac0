// The draw list as a texture. It depends on the camera, so it is built in `onBeforeRender`, and by then three.js has
// already uploaded this frame's attributes, but not yet its textures.
import { Batch, BATCH_FLOATS, BATCH_MATERIAL_FLOATS, BatchMaterial, QUAD_FLOATS } from "../draw-list.js";
import type { Frame } from "../frame.js";
import { roomFor, WordTexture } from "./word-texture.js";

/**
 * Four texels are the quad. After all the quads, one more for each is its style: its sprite's place, its covering and
 * its material as 16 bits each, and its intensity. If the effect has a material, four more each are its shading. If
 * it may be soft, a word each after all those is its soft distance.
 */
const PLAIN_TEXELS = 5;
const SHADED_TEXELS = 9;
const COVERS_FULLY = 0xffff;

export class QuadTexture extends WordTexture {
  readonly capacity: number;
  /** The texel of the first soft distance, or 0 if it holds none. */
  readonly firstSoft: number;

  constructor(quads: number, isShaded: boolean, isSoft: boolean) {
    const capacity = roomFor(quads);
    const texels = capacity * (isShaded ? SHADED_TEXELS : PLAIN_TEXELS);
    super(isSoft ? texels + capacity / 4 : texels);
    this.capacity = capacity;
    this.firstSoft = isSoft ? texels : 0;
  }

  /** `places` is the atlas's. */
  fill({ quads, batches, batchCount, batchMaterials, shading, batchSoft }: Frame, places: Uint32Array): void {
    const { words, floats } = this;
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
      if (this.firstSoft > 0) {
        const first = this.firstSoft * 4 + batches[batch + Batch.first];
        floats.fill(batchSoft ? batchSoft[index] : 0, first, first + batches[batch + Batch.count]);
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
