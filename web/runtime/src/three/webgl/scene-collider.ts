import { FloatType, WebGLRenderTarget, type Camera, type Material, type Scene, type WebGLRenderer } from "three";
import { DepthImage } from "../depth-image.js";
import { checkRenderer } from "./backend.js";
import { drawSolids, solidsMaterial } from "./solids.js";

function distanceMaterial(): Material {
  const material = solidsMaterial(true);
  material.onBeforeCompile = (shader): void => {
    const varying = "varying float viewDistance;\n";
    shader.vertexShader = varying + shader.vertexShader.replace(/}\s*$/, "viewDistance = -mvPosition.z;\n}");
    shader.fragmentShader =
      varying + shader.fragmentShader.replace(/}\s*$/, "gl_FragColor = vec4(viewDistance, -1.0, 0.0, 1.0);\n}");
  };
  return material;
}

/** A depth image of a scene's opaque meshes, for `setColliders`. It is empty until it is captured. */
export class SceneCollider extends DepthImage {
  readonly #target = new WebGLRenderTarget(this.columns, this.rows, { type: FloatType });
  readonly #pixels = new Float32Array(this.depths.length * 4);
  readonly #material = distanceMaterial();

  /** Draws the scene and reads it back, which waits for the GPU. Give it to `setColliders` again afterwards. */
  capture(renderer: WebGLRenderer, scene: Scene, camera: Camera): this {
    const previous = checkRenderer(renderer).getRenderTarget();
    scene.updateMatrixWorld();
    drawSolids(renderer, scene, camera, this.#target, this.#material);
    renderer.setRenderTarget(previous);
    renderer.readRenderTargetPixels(this.#target, 0, 0, this.columns, this.rows, this.#pixels);
    return this.take(this.#pixels, 0, this.columns * 4, camera);
  }

  /** Frees its share of the GPU. What it has captured stays. */
  dispose(): void {
    this.#target.dispose();
    this.#material.dispose();
  }
}
