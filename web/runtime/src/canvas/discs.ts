// Games run their tests in Node, on a stand-in for a context that knows little more than gradients and arcs. There,
// each particle is a plain disc of its quad's area.
import { Batch, BATCH_FLOATS, QUAD_FLOATS } from "../draw-list.js";
import type { Frame } from "../frame.js";
import type { Context, Style } from "./layer.js";

/** `matrix` only scales and translates. */
export function drawDiscs(
  context: Context,
  { batchCount, batches, quads, colors, uvs }: Frame,
  matrix: Float64Array,
  { coverWith, lightWith }: Style,
): void {
  for (let batch = 0; batch < batchCount * BATCH_FLOATS; batch += BATCH_FLOATS) {
    context.globalCompositeOperation = batches[batch + Batch.alpha] ? coverWith : lightWith;
    const first = batches[batch + Batch.first];
    for (let quad = first; quad < first + batches[batch + Batch.count]; quad++) {
      const isRibbon = uvs[quad * 32 + 29] === uvs[quad * 32 + 31];
      if (isRibbon) continue;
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
