import type { Point } from "./placement.js";
import type { TintInput } from "./tint.js";

/** Who is looking. Stretch, the fade of tiny particles and depth order depend on it. */
export interface FrameView {
  /** The pixels that one unit spans; with an `eye`, at one unit of depth. Without it, tiny particles do not fade. */
  pixelsPerUnit?: number | undefined;
  /** The screen's axes, as unit vectors. By default x and y. */
  right?: Point | undefined;
  up?: Point | undefined;
  /** The position of a perspective camera. */
  eye?: Point | undefined;
  /** The radius of a particle of size 1. By default, 2% of the field's largest extent. */
  unitRadius?: number | undefined;
  /** Multiplies every particle's colour. */
  tint?: TintInput | undefined;
  /** The blend of emitters that declare none. By default additive. */
  blend?: "additive" | "alpha" | undefined;
  /** Leaves out each emitter whose entry is true. */
  hidden?: readonly boolean[] | undefined;
}

/**
 * The draw list. The simulator reuses this object, and its arrays are windows on the simulator's memory that may be
 * longer than what is in use. Draw it straight away, and keep none of its arrays.
 */
export interface Frame {
  readonly quadCount: number;
  /** 16 a quad: four corners' x, then their y, then their z, from the bottom left and counter-clockwise. */
  readonly quads: Float32Array;
  /** The same memory, 64 a quad: straight RGBA along the bottom edge at 48, and along the top edge at 52. */
  readonly colors: Uint8Array;
  /** The same memory, 32 a quad: from 28, the left, top, right and bottom within the sprite, out of 65,535. */
  readonly uvs: Uint16Array;
  readonly batchCount: number;
  /**
   * 6 a batch: its first quad, its number of quads, its index in `sprites()`, 1 for alpha or 0 for additive, 1 if the
   * effect itself chose that blend, and the intensity that multiplies its colour.
   */
  readonly batches: Float32Array;
  /** The lowest x, y and z of all corners, then the highest. */
  readonly bounds: Float64Array;
  /**
   * 2 a batch: its index in `materials`, or 0 for none, and the share of an alpha batch's alpha that does not dim the
   * picture. Undefined if they are all 0. A renderer that ignores this and what follows draws a plainer picture.
   */
  readonly batchMaterials?: Float32Array | undefined;
  /** 64 a material, the same in every frame. Undefined if the effect has none. */
  readonly materials?: Float32Array | undefined;
  /**
   * 16 a quad, for those in a batch that has a material: from 4, the span, the size in pixels, the sprite's scroll, the
   * map's scroll and the erosion, which are pairs, then the cell blend and the warp's phase. Undefined if none has.
   */
  readonly shading?: Float32Array | undefined;
  /** The same memory, 32 a quad: from 0 the cell, and from 4 the cell that it blends into, in the form of `uvs`. */
  readonly cells?: Uint16Array | undefined;
}
