import { positionView, vec4 } from "three/tsl";
import { FloatType, NodeMaterial, RenderTarget, WebGPUCoordinateSystem } from "three/webgpu";
import type { Camera, Scene, WebGPURenderer } from "three/webgpu";
import { DepthImage } from "../depth-image.js";
import { checkRenderer } from "./backend.js";
import { drawSolids } from "./solids.js";

/** WebGPU pads each row that it reads back to this many floats. */
const ROW_ALIGNMENT = 64;

function distanceMaterial(): NodeMaterial {
  const material = new NodeMaterial();
  material.fog = false;
  material.fragmentNode = vec4(positionView.z.negate(), -1, 0, 1);
  return material;
}

/** A depth image of a scene's opaque meshes, for `setColliders`. It is empty until it is captured. */
export class SceneCollider extends DepthImage {
  readonly #target = new RenderTarget(this.columns, this.rows, { type: FloatType });
  readonly #material = distanceMaterial();

  /** Draws the scene, and resolves once it has been read back. Give it to `setColliders` again afterwards. */
  async capture(renderer: WebGPURenderer, scene: Scene, camera: Camera): Promise<this> {
    const { columns, rows } = this;
    scene.updateMatrixWorld();
    drawSolids(checkRenderer(renderer), scene, camera, this.#target, this.#material);
    const seenFrom = { matrixWorld: camera.matrixWorld.clone(), projectionMatrix: camera.projectionMatrix.clone() };
    const pixels = (await renderer.readRenderTargetPixelsAsync(this.#target, 0, 0, columns, rows)) as Float32Array;
    if (renderer.coordinateSystem !== WebGPUCoordinateSystem) return this.take(pixels, 0, columns * 4, seenFrom);
    const stride = Math.ceil((columns * 4) / ROW_ALIGNMENT) * ROW_ALIGNMENT;
    return this.take(pixels, (rows - 1) * stride, -stride, seenFrom);
  }

  /** Frees its share of the GPU. What it has captured stays. */
  dispose(): void {
    this.#target.dispose();
    this.#material.dispose();
  }
}
