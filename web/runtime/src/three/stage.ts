// Draws one player, or all those of a batch, from one table: the quads in one call, and each run of meshes in another.
import {
  Float32BufferAttribute,
  InstancedBufferGeometry,
  Matrix4,
  Mesh,
  type Box3,
  type Camera,
  type DataTexture,
  type Material,
  type Object3D,
  type Scene,
  type Sphere,
} from "three";
import { mistake } from "../complaints.js";
import { writeAffine } from "../drive/follow.js";
import { QUEUED_CAMERAS } from "../gpu/per-camera.js";
import { beginSorted, finish, Summary } from "../gpu/table.js";
import type { Backend, DepthSource } from "./backend.js";
import { renderHook } from "./hook.js";
import type { Look } from "./materials.js";
import type { Member } from "./member.js";
import { MeshObjects, type MeshHost } from "./meshes.js";
import { hasLights } from "./scene-light.js";
import { atlasTextures, TableTextures } from "./textures.js";

/** How a player, or a batch of them, meets its scene. */
export interface SceneOptions {
  /** The depth that soft particles fade against, or `"auto"` to have the player find it. Without it, edges are hard. */
  depthTexture?: DepthSource;
  /** What lights lit particles, besides the effect's own lights. By default the scene's, if it has any. */
  lighting?: "scene" | "preview" | undefined;
}

/** Who is on a stage. */
export interface Cast {
  /** Those to draw. */
  readonly members: readonly Member[];
  /** Around them, in the stage's space. */
  readonly box: Box3;
  sphere(): Sphere;
}

export type NewBackend<QuadMaterial extends Material> = (look: Look) => Backend<QuadMaterial>;

const matrix = new Matrix4();
const toStage = new Matrix4();
const toView = new Float64Array(12);

export function usesSceneLights({ lighting = "scene" }: SceneOptions): boolean {
  if (lighting !== "scene" && lighting !== "preview") throw mistake("lighting", lighting, '"scene" or "preview"');
  return lighting === "scene";
}

export function checkDepthSource(source: DepthSource): DepthSource {
  if (source === undefined || source === null || source === "auto" || source.isDepthTexture) return source;
  throw mistake("depthTexture", source, 'a THREE.DepthTexture, such as a render target\'s, or "auto"');
}

/** One quad, which only our own shader can see: the materials of shadows and other passes read `position`. */
function quadGeometry(cast: Cast): InstancedBufferGeometry {
  const geometry = new InstancedBufferGeometry();
  geometry.setAttribute("position", new Float32BufferAttribute(4 * 3, 3));
  geometry.setAttribute("corner", new Float32BufferAttribute([0, 0, 1, 0, 1, 1, 0, 1], 2));
  geometry.setIndex([0, 1, 2, 0, 2, 3]);
  geometry.instanceCount = 0;
  geometry.boundingBox = cast.box;
  // three.js reads this to order transparent objects, before it calls any of their hooks.
  return Object.defineProperty(geometry, "boundingSphere", { get: () => cast.sphere(), set: () => {} });
}

export class Stage<QuadMaterial extends Material> implements MeshHost {
  /** Its space is the table's. */
  readonly quads: Mesh<InstancedBufferGeometry, QuadMaterial>;
  /** The parent of the meshes, which the owner must add to itself. Undefined if there can be none. */
  readonly hook: Object3D | undefined;
  readonly meshes: MeshObjects | undefined;
  readonly backend: Backend<QuadMaterial>;
  readonly box: Box3;
  readonly summary = new Summary();
  readonly buffers: GPUBuffer[] = [];
  table: DataTexture | undefined;
  atlas: DataTexture | undefined;
  depthSource: DepthSource;
  isOnScreen = false;
  isSceneLit = false;
  skyShare = 1;
  readonly #cast: Cast;
  readonly #look: Look;
  readonly #tables: TableTextures;
  /** What the table was last built for. */
  #camera: Camera | undefined;
  #viewportHeight = 1000;

  /** `meshing` has the most runs of meshes that may be drawn before the quads, and a call for the start of a render. */
  constructor(
    cast: Cast,
    look: Look,
    newBackend: NewBackend<QuadMaterial>,
    meshing?: { beforeQuads: number; onRender(camera: Camera): void },
  ) {
    const backend = newBackend(look);
    this.backend = backend;
    this.box = cast.box;
    this.#cast = cast;
    this.#look = look;
    this.#tables = new TableTextures(backend.isQueued ? QUEUED_CAMERAS : 1);
    if (meshing) {
      this.hook = renderHook(meshing.onRender);
      this.meshes = new MeshObjects(this, this.hook, meshing.beforeQuads);
    }
    this.quads = new Mesh(quadGeometry(cast), backend.quadMaterial);
    this.#drawQuadsWith(this.quads);
    const overlay = backend.addOverlay?.(this.quads);
    if (overlay) this.#drawQuadsWith(overlay);
  }

  /** Builds the table before three.js lists what it will draw. The viewport is seldom other than it was. */
  buildAhead(camera: Camera): void {
    this.#build(camera, this.#viewportHeight);
  }

  prepare(renderer: object, scene: Scene, camera: Camera, isBlended: boolean): void {
    const viewportHeight = this.backend.viewportHeight(renderer);
    const isBuilt = this.hook && camera === this.#camera && viewportHeight === this.#viewportHeight;
    if (!isBuilt) this.#build(camera, viewportHeight);
    if (this.isOnScreen && (this.meshes || this.#look.features.normals)) {
      this.isSceneLit = this.#look.usesSceneLights && hasLights(scene, camera);
      // A shader of ours cannot read an environment map, so the previews' ambient light stands in for it.
      const environment = scene.environment ? (scene.environmentIntensity ?? 1) : 0;
      this.skyShare = this.isSceneLit ? environment : 1;
    }
    this.backend.prepare(renderer, scene, camera, this, isBlended);
  }

  dispose(): void {
    this.quads.geometry.dispose();
    this.meshes?.dispose();
    this.#tables.dispose();
    this.backend.dispose();
  }

  #drawQuadsWith(object: Mesh): void {
    const { backend, quads } = this;
    // Its bounds are known only once the draw lists are built, so it culls itself then.
    object.frustumCulled = false;
    object.raycast = (): void => {};
    object.onBeforeRender = (renderer, scene, camera, _geometry, used): void => {
      quads.geometry.instanceCount = 0;
      if (backend.isOverridden(scene, object.material as Material, used)) return;
      if (object === quads) this.prepare(renderer, scene, camera, true);
      quads.geometry.instanceCount = this.summary.quads;
      backend.drawQuads(object, this);
    };
  }

  #build(camera: Camera, viewportHeight: number): void {
    const { quads, summary } = this;
    const { members } = this.#cast;
    this.#camera = camera;
    this.#viewportHeight = viewportHeight;
    this.isOnScreen = false;
    writeAffine(matrix.multiplyMatrices(camera.matrixWorldInverse, quads.matrixWorld).elements, toView, 0);
    beginSorted(toView);
    if (members[0]?.node !== quads) toStage.copy(quads.matrixWorld).invert();
    for (const member of members) {
      const placing = member.node === quads ? undefined : matrix.multiplyMatrices(toStage, member.node.matrixWorld);
      if (member.addToTable(camera, viewportHeight, placing)) this.isOnScreen = true;
    }
    finish(summary);
    this.buffers.length = 0;
    // If the device refuses the frame, the play is on the CPU for a second try.
    const computed = members[0]?.computed;
    if (computed?.isOnDevice && !computed.runFrame(camera, this.buffers)) return this.#build(camera, viewportHeight);
    if (summary.quads + summary.runCount > 0 || !this.table) this.table = this.#tables.fill(camera, summary.rows);
    this.atlas = members.length > 0 ? atlasTextures.of(members[0].assets.atlas) : undefined;
  }
}
