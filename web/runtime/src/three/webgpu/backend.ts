// A stage's materials for a WebGPURenderer.
import { Mesh, OneFactor, OneMinusSrcAlphaFactor, Vector4, ZeroFactor } from "three/webgpu";
import type { Camera, InstancedBufferGeometry, Material, Node, Scene, WebGPURenderer } from "three/webgpu";
import type { ComputedPlay } from "../../compute/play.js";
import { Faces } from "../../draw-list.js";
import type { Backend, Frame3d, MeshDraw } from "../backend.js";
import { Encoding, isPerspective, writeProjectedDepth } from "../depth-terms.js";
import { follow, forMeshes, forQuads, isLinear, meshFeatures, quadBlending, type Look } from "../materials.js";
import { depthNode } from "./depth.js";
import { draws, Shared } from "./inputs.js";
import { ParticleMaterial } from "./material.js";
import type { StorageNodes } from "./storage.js";

const viewport = new Vector4();

export function checkRenderer(renderer: object): WebGPURenderer {
  if ("isWebGPURenderer" in renderer) return renderer as WebGPURenderer;
  throw new Error('This is for a WebGPURenderer. With a WebGLRenderer, import from "particle-runtime/three"');
}

/** It has none if it has fallen back to WebGL. */
export function deviceOf(renderer: WebGPURenderer): GPUDevice | undefined {
  return (renderer.backend as { device?: GPUDevice }).device;
}

/** Whether the page shows through where nothing is drawn, as it does by default. */
function isTransparent(renderer: WebGPURenderer, scene: Scene): boolean {
  return !scene.background && !scene.backgroundNode && renderer.getClearAlpha() < 1;
}

export class NodeBackend implements Backend<ParticleMaterial> {
  readonly isQueued = true;
  readonly quadMaterial: ParticleMaterial;
  readonly #look: Look;
  readonly #computed: ComputedPlay | undefined;
  readonly #storage: StorageNodes | undefined;
  readonly #shared = new Shared();
  /** Draws the quads again, to give their light an alpha. The renderer divides by that at the end. */
  readonly #overlayMaterial: ParticleMaterial;
  #needsOverlay = true;
  #depth: Node<"vec4"> | undefined;

  constructor(look: Look, computed?: ComputedPlay, storage?: StorageNodes) {
    this.#computed = computed;
    this.#storage = storage;
    this.#look = look;
    // Its blend always dims, since the renderer would build a pipeline again at each change.
    this.quadMaterial = forQuads(new ParticleMaterial(look.features, "dimming", look.usesSceneLights, storage));
    this.#overlayMaterial = forQuads(new ParticleMaterial(look.features, "lightAlpha", false, storage));
    Object.assign(this.#overlayMaterial, {
      blendSrc: ZeroFactor,
      blendDst: OneFactor,
      blendSrcAlpha: OneFactor,
      blendDstAlpha: OneMinusSrcAlphaFactor,
    });
    // It is drawn whenever the quads are, until a render shows that it is not needed.
    Object.defineProperty(this.#overlayMaterial, "visible", {
      get: () => this.#needsOverlay && this.quadMaterial.visible,
      set: () => {},
    });
  }

  addOverlay(quads: Mesh): Mesh {
    const overlay = new Mesh(quads.geometry, this.#overlayMaterial);
    Object.defineProperty(overlay, "renderOrder", { get: () => quads.renderOrder });
    for (const object of [quads, overlay]) draws.set(object, { shared: this.#shared });
    quads.add(overlay);
    return overlay;
  }

  newMeshObject(): Mesh {
    return new Mesh();
  }

  newMeshMaterial(faces: number, covers: boolean): Material {
    const blended = covers ? "dimming" : "adding";
    const output = faces === Faces.both ? "solid" : blended;
    const material = new ParticleMaterial(meshFeatures(faces), output, this.#look.usesSceneLights, this.#storage);
    // A float target would let alpha add up past 1.
    material.blendDstAlpha = OneMinusSrcAlphaFactor;
    return forMeshes(material, faces, covers);
  }

  viewportHeight(given: object): number {
    const renderer = checkRenderer(given);
    const device = this.#computed?.device;
    if (device && device !== deviceOf(renderer))
      this.#computed?.fallBack("it is drawn by another renderer than that one");
    const target = renderer.getRenderTarget();
    if (target) viewport.copy(target.viewport);
    else renderer.getViewport(viewport).multiplyScalar(renderer.getPixelRatio());
    return Math.floor(viewport.w);
  }

  isOverridden(scene: Scene): boolean {
    return Boolean(scene.overrideMaterial);
  }

  prepare(given: object, scene: Scene, camera: Camera, frame: Frame3d): void {
    const renderer = given as WebGPURenderer;
    const shared = this.#shared;
    const target = renderer.getRenderTarget();
    shared.frame = frame;
    shared.viewport.set(viewport.z, viewport.w);
    shared.isLinear = isLinear(target);
    this.#needsOverlay = isTransparent(renderer, scene);

    if (this.#look.features.soft) this.#depth = depthNode(frame.depthSource, renderer, scene, camera, viewport);
    if (renderer.logarithmicDepthBuffer && isPerspective(camera)) {
      shared.depthEncoding = Encoding.logarithmic;
      shared.depthTerms.set(Math.log2(camera.far / camera.near), camera.near, 0, 0);
    } else {
      shared.depthEncoding = writeProjectedDepth(camera, shared.depthTerms);
    }
  }

  drawQuads(object: Mesh, { summary }: Frame3d): void {
    const material = object.material as ParticleMaterial;
    material.useDepth(this.#depth);
    if (material === this.#overlayMaterial) {
      follow(material, this.quadMaterial);
      if (!summary.addsLight || !this.#needsOverlay) (object.geometry as InstancedBufferGeometry).instanceCount = 0;
    } else if (summary.quads > 0) {
      const blending = quadBlending(this.#look, summary.isDeclared);
      if (blending !== material.blending) material.needsUpdate = true;
      material.blending = blending;
    }
  }

  showMeshes(object: Mesh, meshes: MeshDraw, frame: Frame3d): void {
    this.#shared.frame = frame;
    if (!draws.has(object)) draws.set(object, { shared: this.#shared, meshes });
  }

  drawMeshes(object: Mesh, _draw: MeshDraw, count: number): void {
    (object.material as ParticleMaterial).useDepth(this.#depth);
    (object.geometry as InstancedBufferGeometry).instanceCount = count;
  }

  dispose(): void {
    this.quadMaterial.dispose();
    this.#overlayMaterial.dispose();
  }
}
