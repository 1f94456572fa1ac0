// Games run their tests in Node, on a stand-in for a context that knows little more than gradients and arcs. There,
// each particle is a plain disc of its quad's area, and trails, strips and beams are left out.
import {
  Batch,
  BATCH_FLOATS,
  BATCH_MATERIAL_FLOATS,
  BatchMaterial,
  QUAD_FLOATS,
  Shading,
  SHADING_FLOATS,
} from "../draw-list.js";
import type { Frame } from "../frame.js";
import type { Context, Style } from "./passes.js";

/** Such a quad shows one row of its sprite, or with a material only a part of its span. */
function isInStrip({ uvs, batchMaterials, shading }: Frame, batch: number, quad: number): boolean {
  if (!shading || !batchMaterials?.[batch * BATCH_MATERIAL_FLOATS + BatchMaterial.index]) {
    return uvs[quad * 32 + 29] === uvs[quad * 32 + 31];
  }
  const span = quad * SHADING_FLOATS + Shading.span;
  return shading[span] !== 0 || shading[span + 1] !== 1;
}

/** `matrix` only scales and translates. */
export function drawDiscs(context: Context, frame: Frame, matrix: Float64Array, { coverWith, lightWith }: Style): void {
  const { batchCount, batches, quads, colors } = frame;
  for (let index = 0; index < batchCount; index++) {
    const batch = index * BATCH_FLOATS;
    context.globalCompositeOperation = batches[batch + Batch.alpha] ? coverWith : lightWith;
    const first = batches[batch + Batch.first];
    for (let quad = first; quad < first + batches[batch + Batch.count]; quad++) {
      if (isInStrip(frame, index, quad)) continue;
      const [x0, x1, x2, x3, y0, y1, y2, y3] = quads.subarray(quad * QUAD_FLOATS);
      const x = ((x0 + x2) / 2) * matrix[0] + matrix[4];
      const y = ((y0 + y2) / 2) * matrix[3] + matrix[5];
      const radius = (Math.sqrt(Math.abs((x1 - x0) * (y3 - y0) - (x3 - x0) * (y1 - y0))) / 2) * matrix[0];
      const [red, green, blue, alpha] = colors.subarray(quad * 64 + 48);
      const gradient = context.createRadialGradient(x, y, 0, x, y, radius);
      gradient.addColorStop(0, `rgba(${red}, ${green}, ${blue}, ${alpha / 255})`);
      gradient.addColorStop(1, `rgba(${red}, ${green}, ${blue}, 0)`);
      context.fillStyle = gradient;
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.fill();
    }
  }
}
