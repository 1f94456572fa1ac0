import {
  AdditiveBlending,
  Frustum,
  Matrix4,
  Vector3,
  Vector4,
  type Blending,
  type Camera,
  type InstancedBufferGeometry,
  type Mesh,
  type Scene,
  type ShaderMaterial,
  type WebGLRenderer,
} from "three";
import { mistake } from "../complaints.js";
import { Pass } from "../draw-list.js";
import type { FrameView } from "../frame.js";
import { LightSource } from "../lights.js";
import { namedMesh, suppliedMesh, warnOfMissingMesh, type MeshData, type Meshes } from "../meshes.js";
import { mount, Player, type PlayerOptions } from "../player.js";
import { playOf } from "../simulator.js";
import type { SystemInput } from "../system-input.js";
import { Flag } from "../wasm.js";
import { Atlas } from "./atlas.js";
import { Bounds } from "./bounds.js";
import { SceneDepth, type DepthSource } from "./depth.js";
import { renderHook } from "./hook.js";
import { Lighting } from "./lighting.js";
import { lightSources } from "./lights.js";
import { toMeshData, type MeshSource } from "./mesh-data.js";
import { MeshObjects } from "./meshes.js";
import { hostOf, pinToWorld } from "./mount.js";
import { QuadObject } from "./quads.js";
import { Shaders } from "./shaders.js";

export type { DepthSource } from "./depth.js";
export { SceneCollider, type SceneColliderOptions } from "./scene-collider.js";
export { ParticleLights } from "./lights.js";
export type { MeshSource } from "./mesh-data.js";

/** How to play an effect in three.js. */
export interface ParticleSystemPlayerOptions extends PlayerOptions {
  /** A size-1 particle's width in pixels at one unit of depth. By default, particles are sized as in the preview. */
  pixelScale?: number | undefined;
  /** The same as `maxParticles`. */
  capacity?: number | undefined;
  /** The blending of emitters that declare none. By default additive. */
  blending?: Blending | undefined;
  /** The meshes that the system names. */
  meshes?: Meshes<MeshSource> | undefined;
  /** The depth that soft particles fade against, or `"auto"` to have the player find it. Without it, edges are hard. */
  depthTexture?: DepthSource;
  /** The soft distance of emitters that declare none, in field units. It leaves alone meshes and flat quads. */
  soft?: number | undefined;
  /** What lights lit particles, besides the effect's own lights. By default the scene's, if it has any. */
  lighting?: "scene" | "preview" | undefined;
  /** Also draws the floor and the colliders, as `render --scene` does. */
  scenery?: boolean | undefined;
}

/** The floor and the colliders are made of an effect's first two meshes. */
const SCENERY = [0, 1].map((mesh) => ({ mesh, isOpaque: true }));

// Scratch, shared since drawing is synchronous.
const viewport = new Vector4();
const toView = new Matrix4();
const matrix = new Matrix4();
const frustum = new Frustum();
const right = new Vector3();
const up = new Vector3();
const eye = new Vector3();

/** Plays an effect in three.js, as one draw call of instanced quads, and one or two for each emitter of meshes. */
export class ParticleSystemPlayer extends Player {
  /** The object to add to a scene. Its space is the field's. Unless they are in world space, it carries the particles. */
  readonly points: Mesh<InstancedBufferGeometry, ShaderMaterial>;
  readonly #pixelScale: number | undefined;
  readonly #view: FrameView;
  readonly #atlas: Atlas;
  readonly #bounds = new Bounds(this);
  readonly #depth = new SceneDepth();
  readonly #lighting: Lighting;
  readonly #shaders: Shaders;
  readonly #quads: QuadObject;
  /** Undefined if the effect has none. */
  readonly #meshes: MeshObjects | undefined;
  /** What the draw list was last built for. */
  #camera: Camera | undefined;
  #viewportHeight = 1000;
  #isOnScreen = false;
  #disposed = false;

  constructor(system: SystemInput, options: ParticleSystemPlayerOptions = {}) {
    const { anchor, worldSize } = system?.placement ?? {};
    const placement = options.placement ?? (anchor || worldSize ? {} : undefined);
    super(system, { ...options, placement, maxParticles: options.maxParticles ?? options.capacity });
    const { blending = AdditiveBlending, soft = 0, lighting = "scene", meshes: supplied = {} } = options;
    if (!(Number.isFinite(soft) && soft >= 0)) throw mistake("soft", soft, "a distance in field units");
    if (lighting !== "scene" && lighting !== "preview") throw mistake("lighting", lighting, '"scene" or "preview"');
    this.depthTexture = options.depthTexture;
    const { effect, flags, placer } = playOf(this.simulator);
    const { dimensions, emitters = [] } = this.simulator.system;
    const scenery = Boolean(options.scenery) && dimensions === 3;
    const looks = scenery ? [...effect.meshLooks, ...SCENERY] : effect.meshLooks;
    const find = (name: string): MeshData | undefined => {
      const source = suppliedMesh(name, supplied);
      return source ? toMeshData(name, source) : undefined;
    };
    const meshes = looks.length > 0 ? effect.meshes.map((name) => namedMesh(name, find, warnOfMissingMesh)) : [];

    this.#pixelScale = options.pixelScale;
    this.#view = {
      right,
      up,
      blend: blending === AdditiveBlending ? "additive" : "alpha",
      meshes: true,
      scenery,
      soft,
    };
    this.#atlas = Atlas.acquire(this.simulator.sprites(options.sprites));
    this.#lighting = new Lighting(lighting === "scene");
    const isSoft = dimensions === 3 && (soft > 0 || emitters.some(({ material }) => material?.soft));
    this.#shaders = new Shaders(this.#atlas, this.#lighting, this.#depth, isSoft);

    if (looks.length > 0) {
      const prepare = this.#prepare.bind(this);
      this.#meshes = new MeshObjects(meshes, looks, {
        atlas: this.#atlas,
        shaders: this.#shaders,
        box: this.#bounds.box,
        prepare,
      });
    }
    this.#meshes?.addPass(Pass.opaque);
    this.#meshes?.addPass(Pass.beforeQuads);
    this.#quads = new QuadObject(effect, blending, this.#atlas, this.#shaders);
    this.#meshes?.addPass(Pass.afterQuads);
    this.points = this.#quads.object;
    this.#hookUp();
    mount(this, hostOf(this.points), options);
    if (flags & Flag.worldSpace) {
      pinToWorld(this.points);
      placer.mindMount();
    }
  }

  get visible(): boolean {
    return this.points.visible;
  }

  set visible(visible: boolean) {
    this.points.visible = visible;
  }

  /** The depth that soft particles fade against, or `"auto"` to have the player find it. Without it, edges are hard. */
  get depthTexture(): DepthSource {
    return this.#depth.source;
  }

  set depthTexture(source: DepthSource) {
    this.#depth.source = source;
  }

  /** Frees its memory and its share of the GPU's, and hides `points`. */
  override dispose(): void {
    super.dispose();
    if (this.#disposed) return;
    this.#disposed = true;
    // Were it rendered again, three.js would upload its textures again.
    this.visible = false;
    this.#quads.dispose();
    this.#meshes?.dispose();
    this.#depth.dispose();
    this.#atlas.release();
  }

  /** Has three.js call on the player as it renders `points`. */
  #hookUp(): void {
    const { points } = this;
    const { geometry } = points;
    geometry.boundingBox = this.#bounds.box;
    // three.js reads this to order transparent objects, before it calls any hook.
    Object.defineProperty(geometry, "boundingSphere", { get: () => this.#bounds.sphere(), set: () => {} });
    points.onBeforeRender = (renderer, scene, camera, _geometry, used): void => {
      geometry.instanceCount = 0;
      // A scene's `overrideMaterial` is for depth, normals or picking, in which quads have no part.
      if (used && used !== points.material) return;
      this.#prepare(renderer, scene, camera, true);
      this.#quads.draw(viewport);
    };

    const lightSource = LightSource.of(this);
    if (lightSource) lightSources.set(points, lightSource);

    const meshes = this.#meshes;
    if (!meshes) return;
    // The viewport is not known yet, and is seldom other than it was.
    const hook = renderHook((camera) => {
      meshes.orderBy(this.#bounds.sphere());
      this.#build(camera, this.#viewportHeight);
      meshes.show(points);
    });
    points.add(hook.add(...meshes.objects));
    points.traverse((object) => (object.layers = points.layers));
  }

  /** Brings the draw list and the shared uniforms up to date for a draw. Returns whether the effect is on screen. */
  #prepare(renderer: WebGLRenderer, scene: Scene, camera: Camera, isBlended: boolean): boolean {
    renderer.getCurrentViewport(viewport);
    const isBuilt = this.#meshes && camera === this.#camera && viewport.w === this.#viewportHeight;
    if (!isBuilt) this.#build(camera, viewport.w);
    this.#shaders.takeTarget(renderer);
    const isSoft = isBlended && this.#isOnScreen && (this.#quads.isSoft || this.#meshes?.isSoft);
    // Finding the depth may take shaders of its own, which are not to be compiled in mid-play.
    const isFirstUse = isBlended && this.#shaders.hasSoftQuads && this.#depth.isUntried;
    if (isSoft || isFirstUse) this.#depth.take(renderer, scene, camera, this.#shaders.targetSize);
    else this.#depth.clear();
    if (this.#isOnScreen && this.#shaders.isLit) this.#lighting.takeScene(scene, camera);
    return this.#isOnScreen;
  }

  #build(camera: Camera, viewportHeight: number): void {
    this.#camera = camera;
    this.#viewportHeight = viewportHeight;
    toView.multiplyMatrices(camera.matrixWorldInverse, this.points.matrixWorld);
    const frame = this.simulator.frame(this.#look(camera));
    this.#bounds.update(frame);
    this.#isOnScreen = frame.quadCount + (frame.instanceCount ?? 0) > 0 && this.#isInFrustum(camera);
    this.#quads.take(frame, this.#isOnScreen);
    this.#meshes?.take(frame);
    this.#lighting.takeLights(frame, toView);
  }

  /** The camera, as seen from the effect's space. */
  #look(camera: Camera): FrameView {
    const view = this.#view;
    const projection = camera.projectionMatrix.elements;
    const isPerspective = projection[11] !== 0;
    const focal = (Math.abs(projection[5]) * this.#viewportHeight) / 2;
    const scale = Math.cbrt(toView.determinant());
    matrix.copy(toView).invert();
    // Under an uneven scale these are not unit vectors, which is what keeps particles round.
    right.setFromMatrixColumn(matrix, 0).multiplyScalar(scale);
    up.setFromMatrixColumn(matrix, 1).multiplyScalar(Math.abs(scale));
    view.eye = isPerspective ? eye.setFromMatrixPosition(matrix) : undefined;
    view.pixelsPerUnit = isPerspective ? focal : focal * Math.abs(scale);
    view.tint = this.tint;
    view.hidden = this.hidden;
    if (this.#pixelScale !== undefined) {
      const depth = isPerspective ? 1 : Math.abs(eye.copy(this.#bounds.sphere().center).applyMatrix4(toView).z);
      view.unitRadius = this.#pixelScale / (2 * focal * Math.abs(scale) * depth);
    }
    return view;
  }

  #isInFrustum(camera: Camera): boolean {
    matrix.multiplyMatrices(camera.projectionMatrix, toView);
    return frustum
      .setFromProjectionMatrix(matrix, camera.coordinateSystem, camera.reversedDepth)
      .intersectsBox(this.#bounds.box);
  }
}
