// Stretches a draw list over a canvas whose shape is not the field's, and keeps each particle's own shape.
import type { Frame } from "particle-runtime";
import type { ParticleField } from "./system.js";

const BATCH_FLOATS = 6;
const BATCH_COUNT = 1;
const BATCH_MATERIAL_FLOATS = 2;
const QUAD_FLOATS = 16;
const QUAD_WORDS = 32;
/** From a corner's x to its y, in floats. */
const Y = 4;
/** Where a quad's top and bottom within its sprite lie, in words. A ribbon's are equal. */
const UV_TOP = 29;
const UV_BOTTOM = 31;
/** Where a quad's span lies in its shading. A strip's quads each have only a part of the whole, from 0 to 1. */
const SHADING_FLOATS = 16;
const SPAN = 4;
/** A quad this far from square turns fully. Rounder ones turn less, so that one whose shape changes never jumps. */
const ELONGATED = 0.1;

/** Takes a field that is fitted to a canvas, centred, to one that fills it. */
export class Stretch {
  /** Multiplies radii. */
  readonly mean: number;
  readonly #x: number;
  readonly #y: number;
  readonly #field: ParticleField;

  /** Undefined if the fitted field already fills the canvas, or the canvas is empty. */
  static over(canvas: { width: number; height: number }, field: ParticleField): Stretch | undefined {
    const x = canvas.width / field.width;
    const y = canvas.height / field.height;
    const fitted = Math.min(x, y);
    return fitted > 0 && x !== y ? new Stretch(x / fitted, y / fitted, field) : undefined;
  }

  private constructor(x: number, y: number, field: ParticleField) {
    this.mean = (x + y) / 2;
    this.#x = x;
    this.#y = y;
    this.#field = field;
  }

  /** Changes the frame's quads in place. */
  apply({ batchCount, batches, batchMaterials, quads, shading, uvs }: Frame): void {
    for (let batch = 0, quad = 0; batch < batchCount; batch++) {
      const spans = batchMaterials?.[batch * BATCH_MATERIAL_FLOATS] ? shading : undefined;
      for (const end = quad + batches[batch * BATCH_FLOATS + BATCH_COUNT]; quad < end; quad++) {
        const span = quad * SHADING_FLOATS + SPAN;
        const isRibbon = spans
          ? spans[span] !== 0 || spans[span + 1] !== 1
          : uvs[quad * QUAD_WORDS + UV_TOP] === uvs[quad * QUAD_WORDS + UV_BOTTOM];
        this.#moveQuad(quads, quad * QUAD_FLOATS, isRibbon);
      }
    }
  }

  #moveQuad(quads: Float32Array, at: number, isRibbon: boolean): void {
    if (isRibbon) {
      this.#ribbonEdge(quads, at, at + 1);
      this.#ribbonEdge(quads, at + 2, at + 3);
    } else {
      const angle = this.#turnOfLongAxis(quads, at);
      this.#moveCorners(quads, at, at + 2, angle);
      this.#moveCorners(quads, at + 1, at + 3, angle);
    }
  }

  /** A ribbon's edges move one by one, so that its quads stay joined, and each stays square to the path. */
  #ribbonEdge(quads: Float32Array, first: number, second: number): void {
    const alongX = quads[first + Y] - quads[second + Y];
    const alongY = quads[second] - quads[first];
    this.#moveCorners(quads, first, second, this.#turn(alongX, alongY));
  }

  /** The angle that keeps a streak pointing the way that it moves. */
  #turnOfLongAxis(quads: Float32Array, at: number): number {
    const rightX = quads[at + 1] - quads[at];
    const rightY = quads[at + 1 + Y] - quads[at + Y];
    const upX = quads[at + 3] - quads[at];
    const upY = quads[at + 3 + Y] - quads[at + Y];
    // The long axis is the principal axis of the sides' covariance.
    const xx = rightX * rightX + upX * upX;
    const yy = rightY * rightY + upY * upY;
    const xy = rightX * rightY + upX * upY;
    if (xy === 0) return 0;
    const axis = Math.atan2(2 * xy, xx - yy) / 2;
    const elongation = Math.hypot(2 * xy, xx - yy) / (xx + yy);
    return this.#turn(Math.cos(axis), Math.sin(axis)) * Math.min(elongation / ELONGATED, 1);
  }

  /** The angle by which the stretch turns a direction. */
  #turn(x: number, y: number): number {
    return Math.atan2(x * y * (this.#y - this.#x), x * x * this.#x + y * y * this.#y);
  }

  /** Stretches the midpoint of two corners, and turns and evenly scales the corners about it. */
  #moveCorners(quads: Float32Array, first: number, second: number, angle: number): void {
    const { width, height } = this.#field;
    const middleX = ((quads[first] + quads[second] - width) * this.#x + width) / 2;
    const middleY = ((quads[first + Y] + quads[second + Y] - height) * this.#y + height) / 2;
    const halfX = ((quads[second] - quads[first]) * this.mean) / 2;
    const halfY = ((quads[second + Y] - quads[first + Y]) * this.mean) / 2;
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    const offsetX = halfX * cos - halfY * sin;
    const offsetY = halfX * sin + halfY * cos;
    quads[first] = middleX - offsetX;
    quads[first + Y] = middleY - offsetY;
    quads[second] = middleX + offsetX;
    quads[second + Y] = middleY + offsetY;
  }
}
