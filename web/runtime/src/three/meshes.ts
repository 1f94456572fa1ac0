// The objects that draw a stage's meshes. Each render deals the table's runs out to them.
import { Sphere, type Box3, type Camera, type Material, type Mesh, type Object3D, type Scene } from "three";
import { Faces, Pass } from "../draw-list.js";
import { Run } from "../gpu/table.js";
import type { Backend, Frame3d, MeshDraw } from "./backend.js";
import { follow } from "./materials.js";
import { modelGeometry } from "./model.js";

/** What the meshes need of their stage. */
export interface MeshHost extends Frame3d {
  readonly backend: Backend;
  readonly box: Box3;
  /** Brings the table and the shared uniforms up to date for a draw. */
  prepare(renderer: object, scene: Scene, camera: Camera, isBlended: boolean): void;
}

interface Slot extends MeshDraw {
  readonly object: Mesh;
}

/** A material that is drawn even with no instances for a while, so that no shader is compiled for it in mid-play. */
interface WarmUp {
  readonly mesh: number;
  readonly faces: number;
  readonly covers: boolean;
  renders: number;
}

/** three.js compiles the shaders of shadows again after a scene's first render. */
const WARM_UP_RENDERS = 2;

function keyOf(faces: number, covers: boolean): number {
  return faces * 2 + Number(covers);
}

export class MeshObjects {
  /** What three.js orders the objects by. It draws those at one place in the order in which they were made. */
  readonly sphere = new Sphere();
  readonly #host: MeshHost;
  readonly #parent: Object3D;
  /** By pass, in drawing order. */
  readonly #slots: Slot[][] = [[], [], []];
  readonly #dealt = [0, 0, 0];
  readonly #materials: (Material | undefined)[] = [];
  readonly #warmUps: (WarmUp | undefined)[] = [];

  /** It must be made before the quads, with as many objects as may have to be drawn before them. */
  constructor(host: MeshHost, parent: Object3D, beforeQuads: number) {
    this.#host = host;
    this.#parent = parent;
    while (this.#slots[Pass.beforeQuads].length < beforeQuads) this.#addSlot(Pass.beforeQuads);
  }

  /** Readies it for an emitter of this mesh, which is a `meshId`. */
  expect(mesh: number, isOpaque: boolean): void {
    for (const faces of isOpaque ? [Faces.both] : [Faces.back, Faces.front]) {
      for (const covers of isOpaque ? [true] : [false, true]) {
        this.#warmUps[keyOf(faces, covers)] ??= { mesh, faces, covers, renders: WARM_UP_RENDERS };
      }
    }
  }

  /** Readies the objects for a render. They follow the settings of `owner`, and of the quads' material. */
  show(owner: Object3D, renderOrder: number): void {
    const { runs, runCount } = this.#host.summary;
    this.hide();
    for (let at = 0; at < runCount * Run.length; at += Run.length) {
      const slot = this.#deal(
        runs[at + Run.pass],
        runs[at + Run.mesh],
        runs[at + Run.faces],
        runs[at + Run.covers] > 0,
      );
      if (!slot) continue;
      slot.first = runs[at + Run.first];
      slot.count = runs[at + Run.count];
      slot.isComputed = runs[at + Run.isComputed] > 0;
    }
    for (const warmUp of this.#warmUps) {
      if (!warmUp || warmUp.renders === 0) continue;
      warmUp.renders--;
      this.#deal(warmUp.faces === Faces.both ? Pass.opaque : Pass.afterQuads, warmUp.mesh, warmUp.faces, warmUp.covers);
    }
    for (const material of this.#materials) if (material) follow(material, this.#host.backend.quadMaterial);
    for (let pass = 0; pass < this.#slots.length; pass++) {
      for (let index = 0; index < this.#dealt[pass]; index++) {
        const slot = this.#slots[pass][index];
        const { object } = slot;
        object.layers = owner.layers;
        object.renderOrder = renderOrder;
        object.castShadow = owner.castShadow && slot.isOpaque;
        object.receiveShadow = owner.receiveShadow;
        this.#host.backend.showMeshes(object, slot, this.#host);
      }
    }
  }

  hide(): void {
    this.#dealt.fill(0);
    for (const slots of this.#slots) for (const { object } of slots) object.visible = false;
  }

  dispose(): void {
    for (const { object } of this.#slots.flat()) (object as { dispose?(): void }).dispose?.();
    for (const material of this.#materials) material?.dispose();
  }

  /** The next object of a pass, with no instances yet. */
  #deal(pass: number, mesh: number, faces: number, covers: boolean): Slot | undefined {
    const geometry = modelGeometry(mesh);
    if (!geometry) return undefined;
    const slot = this.#slots[pass][this.#dealt[pass]++] ?? this.#addSlot(pass);
    const { object } = slot;
    slot.first = slot.count = 0;
    slot.covers = covers;
    object.visible = true;
    object.geometry = geometry;
    // A WebGPURenderer orders by this. It reads it next, before any other stage can change it.
    geometry.boundingSphere = this.sphere;
    object.material = this.#materials[keyOf(faces, covers)] ??= this.#host.backend.newMeshMaterial(faces, covers);
    return slot;
  }

  #addSlot(pass: number): Slot {
    const host = this.#host;
    const { backend } = host;
    const object = backend.newMeshObject();
    const slot = { object, first: 0, count: 0, isComputed: false, isOpaque: pass === Pass.opaque, covers: true };
    Object.assign(object, { visible: false, frustumCulled: false, boundingBox: host.box, boundingSphere: this.sphere });
    object.raycast = (): void => {};
    object.onBeforeRender = (renderer, scene, camera, _geometry, used): void => {
      // Only solids have a part in another pass, and they may cast shadows from off screen.
      if (backend.isOverridden(scene, object.material as Material, used)) {
        return backend.drawMeshes(object, slot, slot.isOpaque ? slot.count : 0);
      }
      host.prepare(renderer, scene, camera, !slot.isOpaque);
      backend.drawMeshes(object, slot, host.isOnScreen ? slot.count : 0);
    };
    this.#parent.add(object);
    // It may be made in the middle of a render, once the scene's matrices are up to date.
    object.matrixWorld.copy(this.#parent.matrixWorld);
    this.#slots[pass].push(slot);
    return slot;
  }
}
