// Makes a collider of whatever a camera sees of a scene.
import {
  FloatType,
  Matrix4,
  WebGLRenderTarget,
  type Camera,
  type Material,
  type Scene,
  type WebGLRenderer,
} from "three";
import { mistake } from "../complaints.js";
import type { DepthImageCollider } from "../drive/collider.js";
import { drawSolids, solidsMaterial } from "./solids.js";

/** How finely a scene is sampled, and how particles meet it. */
export interface SceneColliderOptions extends Pick<DepthImageCollider, "bounce" | "friction" | "kill"> {
  /** The samples across and down. By default 256 of each. */
  columns?: number | undefined;
  rows?: number | undefined;
  /** A particle that is further than this behind what is seen passes behind it. By default 1. */
  thickness?: number | undefined;
}

/** Its red is the distance in front of the camera. Its green is negative, as no clear colour is. */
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
export class SceneCollider implements DepthImageCollider {
  readonly shape = "depthImage";
  readonly depths: Float32Array;
  readonly columns: number;
  readonly camera = { matrixWorld: new Matrix4(), projectionMatrix: new Matrix4() };
  readonly thickness: number;
  bounce: number | undefined;
  friction: number | undefined;
  kill: boolean | undefined;
  version = 0;
  readonly #target: WebGLRenderTarget;
  readonly #pixels: Float32Array;
  readonly #material = distanceMaterial();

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
    this.#pixels = new Float32Array(columns * rows * 4);
    this.#target = new WebGLRenderTarget(columns, rows, { type: FloatType });
  }

  /** Draws the scene and reads it back, which waits for the GPU. Give it to `setColliders` again afterwards. */
  capture(renderer: WebGLRenderer, scene: Scene, camera: Camera): this {
    const target = this.#target;
    const pixels = this.#pixels;
    const previous = renderer.getRenderTarget();
    scene.updateMatrixWorld();
    drawSolids(renderer, scene, camera, target, this.#material);
    renderer.setRenderTarget(previous);
    renderer.readRenderTargetPixels(target, 0, 0, target.width, target.height, pixels);
    for (let at = 0; at < this.depths.length; at++) this.depths[at] = pixels[at * 4 + 1] < 0 ? pixels[at * 4] : 0;
    this.camera.matrixWorld.copy(camera.matrixWorld);
    this.camera.projectionMatrix.copy(camera.projectionMatrix);
    this.version++;
    return this;
  }

  /** Frees its share of the GPU. What it has captured stays. */
  dispose(): void {
    this.#target.dispose();
    this.#material.dispose();
  }
}
