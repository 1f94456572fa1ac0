// A 2D canvas takes an effect as two images: what it covers, and the light that it adds. Light saturates together with
// what is already on the canvas, so where smoke goes over light, the smoke starts another pass.
import { Batch, BATCH_FLOATS, BATCH_MATERIAL_FLOATS, BatchMaterial, Material, MATERIAL_FLOATS } from "../draw-list.js";
import type { Frame } from "../frame.js";

export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** The last takes all that is left, since a depth-sorted effect may change blend at every quad. */
const MOST_PASSES = 4;

function addsLight({ batches, batchMaterials, materials, lightCount }: Frame, index: number): boolean {
  const batch = index * BATCH_FLOATS;
  if (!batches[batch + Batch.alpha] || batches[batch + Batch.intensity] > 1) return true;
  if (!batchMaterials) return false;
  if (batchMaterials[index * BATCH_MATERIAL_FLOATS + BatchMaterial.additive] > 0) return true;
  if (!materials) return false;
  const material = batchMaterials[index * BATCH_MATERIAL_FLOATS + BatchMaterial.index] * MATERIAL_FLOATS;
  // Daylight alone brightens nothing.
  return materials[material + Material.fresnel] > 0 || (materials[material + Material.lit] > 0 && Boolean(lightCount));
}

/** Steps through a frame's passes. */
export class Passes {
  /** The batches of this pass. */
  first = 0;
  end = 0;
  covers = false;
  addsLight = false;
  #count = 0;

  rewind(): void {
    this.end = this.#count = 0;
  }

  /** Returns false after the last. */
  next(frame: Frame): boolean {
    const isLast = ++this.#count === MOST_PASSES;
    this.first = this.end;
    this.covers = this.addsLight = false;
    for (let followsLight = false; this.end < frame.batchCount; this.end++) {
      const covers = frame.batches[this.end * BATCH_FLOATS + Batch.alpha] === 1;
      if (covers && followsLight && !isLast) break;
      followsLight = addsLight(frame, this.end);
      this.covers ||= covers;
      this.addsLight ||= followsLight;
    }
    return this.end > this.first;
  }
}

/** How a player's passes are painted and laid down. */
export interface Style {
  /** The operations for alpha-blended quads, and for additive ones. */
  coverWith: GlobalCompositeOperation;
  lightWith: GlobalCompositeOperation;
  /** The fewest canvas pixels that a painted one spans. */
  leastStep: number;
}
