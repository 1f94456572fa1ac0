// The objects that draw an effect's meshes. three.js lists what it will draw before there is a draw list, so there is
// one for every batch that the effect can have, and each frame's batches are dealt out to them.
import {
  BackSide,
  CustomBlending,
  DoubleSide,
  FrontSide,
  InstancedMesh,
  OneFactor,
  OneMinusSrcAlphaFactor,
  Sphere,
  type Box3,
  type Camera,
  type GeometryGroup,
  type Material,
  type Mesh,
  type Scene,
  type ShaderMaterial,
  type WebGLRenderer,
} from "three";
import { Faces, INSTANCE_FLOATS, MATERIAL_FLOATS, MeshBatch, Pass, SHADING_FLOATS } from "../draw-list.js";
import type { MeshLook } from "../effect.js";
import type { Frame } from "../frame.js";
import { MeshBatches } from "../mesh-batches.js";
import type { FittedMesh } from "../meshes.js";
import type { Atlas } from "./atlas.js";
import { InstanceTexture } from "./instance-texture.js";
import { ROW_FLOATS, writeMaterial } from "./materials.js";
import { Model } from "./model.js";
import type { Shaders } from "./shaders.js";

/** What the meshes need of their player. */
export interface MeshHost {
  readonly atlas: Atlas;
  readonly shaders: Shaders;
  readonly box: Box3;
  /** Brings the draw list and the shared uniforms up to date for a draw. Returns whether the effect is on screen. */
  prepare(renderer: WebGLRenderer, scene: Scene, camera: Camera, isBlended: boolean): boolean;
}

/** An object, and the batches that it can draw. */
interface Slot {
  readonly object: InstancedMesh;
  readonly material: ShaderMaterial;
  readonly model: Model;
  readonly mesh: number;
  readonly pass: number;
  readonly faces: number;
  /** Its batch in this frame, or -1. */
  batch: number;
  /** The instances that its `instanceMatrix` holds. */
  solids: number;
  /** The draws that it still has even when empty, so that no shader is compiled for it in mid-play. */
  warmUps: number;
}

const SIDES = [DoubleSide, BackSide, FrontSide];
/** three.js compiles the shaders of shadows again after a scene's first render. */
const WARM_UPS = 2;

export class MeshObjects {
  /** In drawing order. */
  readonly #slots: Slot[] = [];
  /** By their faces. */
  readonly #materials = new Map<number, ShaderMaterial>();
  readonly #meshes: readonly FittedMesh[];
  readonly #looks: readonly MeshLook[];
  readonly #host: MeshHost;
  readonly #batches: MeshBatches;
  /** What three.js orders the objects by. */
  readonly #sphere = new Sphere();
  #instances = new InstanceTexture(0);
  /** A copy of the frame's `meshMaterials`. */
  #batchMaterials = new Float32Array(0);

  constructor(meshes: readonly FittedMesh[], looks: readonly MeshLook[], host: MeshHost) {
    this.#meshes = meshes;
    this.#looks = looks;
    this.#host = host;
    this.#batches = new MeshBatches(meshes);
  }

  get objects(): InstancedMesh[] {
    return this.#slots.map(({ object }) => object);
  }

  /** Whether any batch of this frame is soft. */
  get isSoft(): boolean {
    for (let batch = 0; batch < this.#batches.count; batch++) {
      if (this.#batches.get(batch, MeshBatch.soft) > 0) return true;
    }
    return false;
  }

  /** Makes the objects of one pass. three.js draws those at one place in the order in which they were made. */
  addPass(pass: number): void {
    const isOpaque = pass === Pass.opaque;
    for (const { mesh } of this.#looks.filter((look) => look.isOpaque === isOpaque)) {
      for (const faces of isOpaque ? [Faces.both] : [Faces.back, Faces.front]) this.#addSlot(mesh, pass, faces);
    }
  }

  take(frame: Frame): void {
    const { instances, instanceShading, meshMaterials } = frame;
    // The arrays may be longer than what is in use, and are copied whole.
    const count = Math.max((instances?.length ?? 0) / INSTANCE_FLOATS, (instanceShading?.length ?? 0) / SHADING_FLOATS);
    if (count > this.#instances.capacity) {
      this.#instances.texture.dispose();
      this.#instances = new InstanceTexture(count);
    }
    this.#instances.fill(frame);
    if (meshMaterials && meshMaterials.length > this.#batchMaterials.length)
      this.#batchMaterials = meshMaterials.slice();
    else if (meshMaterials) this.#batchMaterials.set(meshMaterials);
    this.#batches.take(frame);
    let next = 0;
    for (const slot of this.#slots) slot.batch = this.#canDraw(slot, next) ? next++ : -1;
  }

  /** Takes the sphere by which the quads were ordered, so that nothing comes between them and the meshes. */
  orderBy(sphere: Sphere): void {
    this.#sphere.copy(sphere);
  }

  /** Readies the objects for a render, with the settings of `points`. */
  show(points: Mesh): void {
    for (const slot of this.#slots) {
      const { object, batch } = slot;
      const isOpaque = slot.pass === Pass.opaque;
      follow(slot.material, points.material as ShaderMaterial);
      object.visible = batch >= 0 || slot.warmUps > 0;
      object.renderOrder = points.renderOrder;
      object.castShadow = points.castShadow && isOpaque;
      object.receiveShadow = points.receiveShadow;
      object.count = slot.solids = isOpaque && batch >= 0 ? this.#batches.get(batch, MeshBatch.count) : 0;
      if (slot.solids > 0)
        this.#instances.writeMatrices(this.#batches.get(batch, MeshBatch.first), slot.solids, object);
    }
  }

  dispose(): void {
    for (const { object, model } of this.#slots) {
      object.dispose();
      model.release();
    }
    for (const material of this.#materials.values()) material.dispose();
    this.#instances.texture.dispose();
  }

  #canDraw({ mesh, pass, faces }: Slot, batch: number): boolean {
    const batches = this.#batches;
    if (batch >= batches.count || batches.get(batch, MeshBatch.mesh) !== mesh) return false;
    return batches.get(batch, MeshBatch.pass) === pass && batches.get(batch, MeshBatch.faces) === faces;
  }

  #addSlot(mesh: number, pass: number, faces: number): void {
    const model = Model.acquire(this.#meshes[mesh]);
    const material = this.#materials.get(faces) ?? this.#newMaterial(faces);
    const object = new InstancedMesh(model.geometry, model.pictures.length > 1 ? [material] : material, 1);
    const slot: Slot = { object, material, model, mesh, pass, faces, batch: -1, solids: 0, warmUps: WARM_UPS };
    object.count = 0;
    object.frustumCulled = false;
    object.boundingBox = this.#host.box;
    object.boundingSphere = this.#sphere;
    object.raycast = (): void => {};
    object.onBeforeRender = (renderer, scene, camera, _geometry, used: Material, group: unknown): void => {
      // A scene's `overrideMaterial` is for depth, normals or picking, in which only solids have a part.
      if (used !== material) object.count = slot.solids;
      else
        this.#draw(
          slot,
          this.#host.prepare(renderer, scene, camera, material.transparent),
          group as GeometryGroup | null,
        );
    };
    this.#slots.push(slot);
  }

  #newMaterial(faces: number): ShaderMaterial {
    const isOpaque = faces === Faces.both;
    const material = this.#host.shaders.forMeshes(isOpaque, {
      picture: { value: null },
      picturePlace: { value: new Uint32Array(2) },
      batchMaterial: { value: new Float32Array(ROW_FLOATS) },
      batchStyle: { value: new Float32Array(3) },
      firstInstance: { value: 0 },
    });
    material.side = SIDES[faces];
    // As for three.js's own closed meshes, so that a face does not shade itself.
    material.shadowSide = BackSide;
    if (!isOpaque) material.blending = CustomBlending;
    this.#materials.set(faces, material);
    return material;
  }

  #draw(slot: Slot, isOnScreen: boolean, group: GeometryGroup | null): void {
    const { object, material, model, batch } = slot;
    const { uniforms } = material;
    const { atlas } = this.#host;
    const batches = this.#batches;
    const part = group ? model.geometry.groups.indexOf(group) : 0;
    if (slot.warmUps > 0 && part === 0) slot.warmUps--;
    object.count = isOnScreen && batch >= 0 ? batches.get(batch, MeshBatch.count) : 0;
    material.uniformsNeedUpdate = true;
    uniforms["list"].value = this.#instances.texture;
    if (object.count === 0) return;

    const sprite = batches.get(batch, MeshBatch.sprite);
    const picture = sprite >= 0 ? atlas : model.pictures[part];
    const place = Math.max(sprite, 0) * 2;
    uniforms["picture"].value = (picture ?? atlas).texture;
    uniforms["picturePlace"].value[0] = picture?.places[place] ?? 0;
    uniforms["picturePlace"].value[1] = picture?.places[place + 1] ?? 0;
    uniforms["capacity"].value = this.#instances.capacity;
    uniforms["firstInstance"].value = batches.get(batch, MeshBatch.first);
    writeMaterial(this.#batchMaterials, batch * MATERIAL_FLOATS, atlas.places, uniforms["batchMaterial"].value, 0);

    const covers = slot.pass === Pass.opaque || batches.get(batch, MeshBatch.alpha) === 1;
    const style = uniforms["batchStyle"].value;
    style[0] = batches.get(batch, MeshBatch.intensity);
    style[1] = covers ? 1 - batches.get(batch, MeshBatch.additive) : 0;
    style[2] = batches.get(batch, MeshBatch.soft);
    uniforms["mixed"].value = covers;
    material.blendDst = covers ? OneMinusSrcAlphaFactor : OneFactor;
    material.blendDstAlpha = this.#host.shaders.blendDstAlpha;
  }
}

/** Takes on the settings that a game gives to `points.material`. */
function follow(material: ShaderMaterial, leader: ShaderMaterial): void {
  if (material.fog !== leader.fog || material.toneMapped !== leader.toneMapped) material.needsUpdate = true;
  material.fog = leader.fog;
  material.toneMapped = leader.toneMapped;
  material.depthTest = leader.depthTest;
  material.clippingPlanes = leader.clippingPlanes;
  material.clipIntersection = leader.clipIntersection;
  material.clipShadows = leader.clipShadows;
}
