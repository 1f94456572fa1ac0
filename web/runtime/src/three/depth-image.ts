// A collider of whatever a camera sees of a scene.
import { Matrix4, type Camera } from "three";
import { mistake } from "../complaints.js";
import type { DepthImageCollider } from "../drive/collider.js";

/** How finely a scene is sampled, and how particles meet it. */
export interface SceneColliderOptions extends Pick<DepthImageCollider, "bounce" | "friction" | "kill"> {
  /** The samples across and down. By default 256 of each. */
  columns?: number | undefined;
  rows?: number | undefined;
  /** A particle that is further than this behind what is seen passes behind it. By default 1. */
  thickness?: number | undefined;
}

/** A depth image that each of three.js's renderers captures in its own way. */
export abstract class DepthImage implements DepthImageCollider {
  readonly shape = "depthImage";
  readonly depths: Float32Array;
  readonly columns: number;
  readonly camera = { matrixWorld: new Matrix4(), projectionMatrix: new Matrix4() };
  readonly thickness: number;
  bounce: number | undefined;
  friction: number | undefined;
  kill: boolean | undefined;
  version = 0;

  constructor({ columns = 256, rows = 256, thickness = 1, bounce, friction, kill }: SceneColliderOptions = {}) {
    for (const [option, side] of Object.entries({ columns, rows })) {
      if (!(Number.isInteger(side) && side >= 1 && side <= 4096)) throw mistake(option, side, "from 1 to 4096");
    }
    this.columns = columns;
    this.thickness = thickness;
    this.bounce = bounce;
    this.friction = friction;
    this.kill = kill;
    this.depths = new Float32Array(columns * rows);
  }

  protected get rows(): number {
    return this.depths.length / this.columns;
  }

  /**
   * A pixel's red is the distance in front of the camera. Its green is negative, as no clear colour is. `stride` is the
   * floats from one row to the next above it.
   */
  protected take(
    pixels: Float32Array,
    bottomRow: number,
    stride: number,
    camera: Pick<Camera, "matrixWorld" | "projectionMatrix">,
  ): this {
    const { columns, depths } = this;
    for (let at = 0; at < depths.length; at++) {
      const pixel = bottomRow + Math.floor(at / columns) * stride + (at % columns) * 4;
      depths[at] = pixels[pixel + 1] < 0 ? pixels[pixel] : 0;
    }
    this.camera.matrixWorld.copy(camera.matrixWorld);
    this.camera.projectionMatrix.copy(camera.projectionMatrix);
    this.version++;
    return this;
  }
}
