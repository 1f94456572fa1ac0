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
  /** Asks for mesh particles as `instances`. Without it, each is a quad of about its size. */
  meshes?: boolean | undefined;
  /** Adds the floor and the colliders of a 3D effect, as opaque instances. */
  scenery?: boolean | undefined;
  /** The soft distance of emitters that declare none, in field units. It leaves alone meshes and flat quads. */
  soft?: number | undefined;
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
  /** The lowest x, y and z of all quads and instances, then the highest. */
  readonly bounds: Float64Array;
  /**
   * 2 a batch: its index in `materials`, or 0 for none, and the share of an alpha batch's alpha that does not dim the
   * picture. Undefined if they are all 0. A renderer that ignores this and what follows draws a plainer picture.
   */
  readonly batchMaterials?: Float32Array | undefined;
  /** 64 a material, the same in every frame unless it is bound. Undefined if the effect has none. */
  readonly materials?: Float32Array | undefined;
  /**
   * 16 a quad, for those in a batch that has a material: from 4, the span, the size in pixels, the sprite's scroll, the
   * map's scroll and the erosion, which are pairs, then the cell blend and the warp's phase. Undefined if none has.
   */
  readonly shading?: Float32Array | undefined;
  /** The same memory, 32 a quad: from 0 the cell, and from 4 the cell that it blends into, in the form of `uvs`. */
  readonly cells?: Uint16Array | undefined;
  /** 1 a batch: the distance from what is behind it within which a pixel fades. Undefined if they are all 0. */
  readonly batchSoft?: Float32Array | undefined;
  /** The simulator always gives this and the next two counts. A game's own frame may leave them out. */
  readonly instanceCount?: number | undefined;
  /** 16 an instance: the three rows of the matrix that places its mesh. Undefined if there are none. */
  readonly instances?: Float32Array | undefined;
  /** The same memory, 64 an instance: straight RGBA at 48. */
  readonly instanceColors?: Uint8Array | undefined;
  /** 16 an instance, in the form of `shading`. */
  readonly instanceShading?: Float32Array | undefined;
  /** The same memory, in the form of `cells`. */
  readonly instanceCells?: Uint16Array | undefined;
  readonly meshBatchCount?: number | undefined;
  /**
   * 12 a batch of instances: its first, their number, its index in `sprites()` or -1 for the mesh's own pictures, 1 for
   * alpha or 0 for additive, its index in `meshes()`, the intensity, the pass (0 opaque, 1 before the quads, 2 after
   * them), the faces (0 both, 1 back, 2 front), the additive share and the soft distance.
   */
  readonly meshBatches?: Float32Array | undefined;
  /** 64 a batch of instances, in the form of `materials`. */
  readonly meshMaterials?: Float32Array | undefined;
  readonly lightCount?: number | undefined;
  /** 8 a light: its position, its radius, its linear red, green and blue, and its intensity. */
  readonly lights?: Float32Array | undefined;
}
