// A stage's materials for a WebGLRenderer.
import { CustomBlending, InstancedMesh, OneFactor, OneMinusSrcAlphaFactor, Vector2, Vector4 } from "three";
import type { Camera, DataTexture, Material, Mesh, Scene, ShaderMaterial, WebGLRenderer } from "three";
import { Faces } from "../../draw-list.js";
import type { Features } from "../../gpu/features.js";
import type { Backend, Frame3d, MeshDraw } from "../backend.js";
import { forMeshes, forQuads, isLinear, meshFeatures, quadBlending, type Look } from "../materials.js";
import { SceneDepth } from "./depth.js";
import { writeMatrices } from "./instance-matrices.js";
import { newMaterial } from "./shaders.js";

const viewport = new Vector4();

export function checkRenderer(renderer: object): WebGLRenderer {
  if (!("isWebGPURenderer" in renderer)) return renderer as WebGLRenderer;
  throw new Error('This is for a WebGLRenderer. With a WebGPURenderer, import from "particle-runtime/three-webgpu"');
}

export class WebGlBackend implements Backend<ShaderMaterial> {
  readonly isQueued = false;
  readonly quadMaterial: ShaderMaterial;
  readonly #look: Look;
  readonly #depth = new SceneDepth();
  /** Those that all its materials share. */
  readonly #uniforms = {
    ...this.#depth.uniforms,
    particleTable: { value: null as DataTexture | null },
    particleAtlas: { value: null as DataTexture | null },
    viewport: { value: new Vector2() },
    targetSize: { value: new Vector2() },
    linear: { value: false },
    skyShare: { value: 1 },
    isSceneLit: { value: false },
  };

  constructor(look: Look) {
    this.#look = look;
    this.quadMaterial = forQuads(this.#newMaterial(look.features, false));
  }

  newMeshObject(): Mesh {
    return new InstancedMesh(undefined, undefined, 1);
  }

  newMeshMaterial(faces: number, covers: boolean): Material {
    const material = this.#newMaterial(meshFeatures(faces), faces === Faces.both);
    material.uniforms["dims"].value = covers;
    return forMeshes(material, faces, covers);
  }

  viewportHeight(renderer: object): number {
    const checked = checkRenderer(renderer);
    // It has no current viewport until it is first given a size or a target.
    if (checked.getCurrentViewport(viewport).z === 0) checked.getViewport(viewport);
    return viewport.w;
  }

  isOverridden(_scene: Scene, own: Material, used: Material | undefined): boolean {
    return Boolean(used) && used !== own;
  }

  prepare(given: object, scene: Scene, camera: Camera, frame: Frame3d, isBlended: boolean): void {
    const renderer = given as WebGLRenderer;
    const uniforms = this.#uniforms;
    const target = renderer.getRenderTarget();
    const size = uniforms.targetSize.value;
    if (target) size.set(target.width, target.height);
    else renderer.getDrawingBufferSize(size);
    uniforms.particleTable.value = frame.table ?? null;
    uniforms.particleAtlas.value = frame.atlas ?? null;
    uniforms.viewport.value.set(viewport.z, viewport.w);
    uniforms.linear.value = isLinear(target);
    uniforms.skyShare.value = frame.skyShare;
    uniforms.isSceneLit.value = frame.isSceneLit;

    const { depthSource } = frame;
    // Finding the depth may take shaders of its own, which are not to be compiled in mid-play.
    const isFirstUse = this.#look.features.soft && depthSource === "auto" && this.#depth.isUntried;
    const needsDepth = isBlended && (isFirstUse || (frame.isOnScreen && frame.summary.isSoft));
    if (needsDepth) this.#depth.take(depthSource, renderer, scene, camera, size);
    else this.#depth.clear();
  }

  drawQuads(_object: Mesh, { summary }: Frame3d): void {
    const material = this.quadMaterial;
    if (summary.quads > 0) {
      material.blending = quadBlending(this.#look, summary.isDeclared);
      material.blendDst = summary.covers ? OneMinusSrcAlphaFactor : OneFactor;
      material.uniforms["dims"].value = summary.covers;
      material.uniforms["filters"].value = material.blending !== CustomBlending;
    }
    this.#ready(material);
  }

  showMeshes(object: Mesh, draw: MeshDraw, { table }: Frame3d): void {
    const instanced = object as InstancedMesh;
    instanced.count = draw.isOpaque ? draw.count : 0;
    if (table && instanced.count > 0) writeMatrices(table.image.data as Float32Array, draw, instanced);
  }

  drawMeshes(object: Mesh, { first }: MeshDraw, count: number): void {
    const material = object.material as ShaderMaterial;
    (object as InstancedMesh).count = count;
    material.uniforms["firstInstance"].value = first;
    this.#ready(material);
  }

  dispose(): void {
    this.quadMaterial.dispose();
    this.#depth.dispose();
  }

  #newMaterial(features: Features, isOpaque: boolean): ShaderMaterial {
    return newMaterial(features, isOpaque, this.#look.usesSceneLights, this.#uniforms);
  }

  #ready(material: ShaderMaterial): void {
    // A float target would let alpha add up past 1.
    material.blendDstAlpha = this.#uniforms.linear.value ? OneMinusSrcAlphaFactor : null;
    material.uniformsNeedUpdate = true;
  }
}
