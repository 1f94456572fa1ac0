import {
  AdditiveBlending,
  ColorManagement,
  CustomBlending,
  DoubleSide,
  Float32BufferAttribute,
  Frustum,
  GLSL3,
  InstancedBufferGeometry,
  Matrix4,
  Mesh,
  NormalBlending,
  OneFactor,
  OneMinusSrcAlphaFactor,
  ShaderMaterial,
  UniformsLib,
  UniformsUtils,
  Vector2,
  Vector3,
  Vector4,
  type Blending,
  type Camera,
  type DataTexture,
  type Material,
  type WebGLRenderer,
} from "three";
import { Batch, BATCH_FLOATS, QUAD_FLOATS, SHADING_FLOATS } from "../draw-list.js";
import type { Frame, FrameView } from "../frame.js";
import { Player, type PlayerOptions } from "../player.js";
import { playOf } from "../simulator.js";
import type { SystemInput } from "../system-input.js";
import { Atlas, SURE_LEVELS } from "./atlas.js";
import { Bounds } from "./bounds.js";
import materialFunction from "./material.glsl";
import { materialTexture } from "./materials.js";
import quadsFragment from "./quads.frag.glsl";
import { QuadTexture } from "./quads.js";
import quadsVertex from "./quads.vert.glsl";
import shadedFragment from "./shaded.frag.glsl";
import shadedVertex from "./shaded.vert.glsl";

/** How to play an effect in three.js. */
export interface ParticleSystemPlayerOptions extends PlayerOptions {
  /** A size-1 particle's width in pixels at one unit of depth. By default, particles are sized as in the preview. */
  pixelScale?: number | undefined;
  /** The same as `maxParticles`. */
  capacity?: number | undefined;
  /** The blending of emitters that declare none. By default additive. */
  blending?: Blending | undefined;
}

// Scratch, shared since drawing is synchronous.
const viewport = new Vector4();
const toView = new Matrix4();
const matrix = new Matrix4();
const frustum = new Frustum();
const right = new Vector3();
const up = new Vector3();
const eye = new Vector3();

function anyBatch({ batches, batchCount }: Frame, flag: number): boolean {
  for (let batch = 0; batch < batchCount; batch++) if (batches[batch * BATCH_FLOATS + flag]) return true;
  return false;
}

/** Whether three.js is drawing linear light for a later pass to encode, and not colours for a screen. */
function isLinear(renderer: WebGLRenderer): boolean {
  const target = renderer.getRenderTarget();
  return ColorManagement.enabled && target !== null && !(target as { isXRRenderTarget?: boolean }).isXRRenderTarget;
}

/** One quad, which only our own shader can see: the materials of shadows and other passes read `position`. */
function quadGeometry(): InstancedBufferGeometry {
  const geometry = new InstancedBufferGeometry();
  geometry.setAttribute("position", new Float32BufferAttribute(4 * 3, 3));
  geometry.setAttribute("corner", new Float32BufferAttribute([0, 0, 1, 0, 1, 1, 0, 1], 2));
  geometry.setIndex([0, 1, 2, 0, 2, 3]);
  geometry.instanceCount = 0;
  return geometry;
}

/** Plays an effect in three.js, as one draw call of instanced quads. */
export class ParticleSystemPlayer extends Player {
  /** The object to add to a scene. Its space is the field's, and moving it carries the particles along. */
  readonly points: Mesh<InstancedBufferGeometry, ShaderMaterial>;
  readonly #pixelScale: number | undefined;
  readonly #blending: Blending;
  readonly #view: FrameView;
  readonly #atlas: Atlas;
  readonly #bounds: Bounds;
  /** Null if the effect has no material. */
  readonly #materials: DataTexture | null;
  #quads: QuadTexture;
  #disposed = false;

  constructor(system: SystemInput, options: ParticleSystemPlayerOptions = {}) {
    super(system, { ...options, maxParticles: options.maxParticles ?? options.capacity });
    const { blending = AdditiveBlending } = options;
    this.#pixelScale = options.pixelScale;
    this.#blending = blending === AdditiveBlending || blending === NormalBlending ? CustomBlending : blending;
    this.#view = { right, up, blend: blending === AdditiveBlending ? "additive" : "alpha" };
    this.#atlas = Atlas.acquire(this.simulator.sprites(options.sprites));
    const { materials } = playOf(this.simulator).effect;
    this.#materials = materials ? materialTexture(materials, this.#atlas.places) : null;
    this.#quads = new QuadTexture(0, Boolean(materials));

    this.#bounds = new Bounds(this);
    const geometry = quadGeometry();
    geometry.boundingBox = this.#bounds.box;
    // three.js reads this to order transparent objects, before it calls any hook.
    Object.defineProperty(geometry, "boundingSphere", { get: () => this.#bounds.sphere(), set: () => {} });

    const material = new ShaderMaterial({
      vertexShader: materials ? quadsVertex + shadedVertex : quadsVertex,
      fragmentShader: materials ? quadsFragment + materialFunction + shadedFragment : quadsFragment,
      glslVersion: GLSL3,
      defines: {
        SPRITES: Number(this.#atlas.places.some(Boolean)),
        MATERIALS: Number(Boolean(materials)),
        SURE_LEVELS,
      },
      uniforms: {
        ...UniformsUtils.clone(UniformsLib.fog),
        quads: { value: null },
        capacity: { value: 0 },
        viewport: { value: new Vector2() },
        atlas: { value: this.#atlas.texture },
        materials: { value: this.#materials },
        mixed: { value: false },
        linear: { value: false },
        filters: { value: false },
      },
      fog: true,
      clipping: true,
      side: DoubleSide,
      forceSinglePass: true,
      transparent: true,
      depthWrite: false,
      premultipliedAlpha: true,
      blendSrc: OneFactor,
    });
    this.points = new Mesh(geometry, material);
    // Its bounds are known only once the draw list is built, so it culls itself then.
    this.points.frustumCulled = false;
    this.points.raycast = (): void => {};
    this.points.onBeforeRender = (renderer, _scene, camera, _geometry, used): void =>
      this.#prepare(renderer, camera, used);
  }

  get visible(): boolean {
    return this.points.visible;
  }

  set visible(visible: boolean) {
    this.points.visible = visible;
  }

  /** Frees its memory and its share of the GPU's, and hides `points`. */
  override dispose(): void {
    super.dispose();
    if (this.#disposed) return;
    this.#disposed = true;
    // Were it rendered again, three.js would upload its textures again.
    this.visible = false;
    this.points.geometry.dispose();
    this.points.material.dispose();
    this.#quads.texture.dispose();
    this.#materials?.dispose();
    this.#atlas.release();
  }

  #prepare(renderer: WebGLRenderer, camera: Camera, used: Material): void {
    const { geometry, material } = this.points;
    geometry.instanceCount = 0;
    // A scene's `overrideMaterial` is for depth, normals or picking, in which particles have no part.
    if (used && used !== material) return;
    renderer.getCurrentViewport(viewport);
    toView.multiplyMatrices(camera.matrixWorldInverse, this.points.matrixWorld);
    const frame = this.simulator.frame(this.#look(camera));
    this.#bounds.update(frame);
    if (frame.quadCount === 0 || !this.#isOnScreen(camera)) return;

    // The arrays may be longer than what is in use, and are copied whole.
    const quads = Math.max(frame.quads.length / QUAD_FLOATS, (frame.shading?.length ?? 0) / SHADING_FLOATS);
    if (quads > this.#quads.capacity) {
      this.#quads.texture.dispose();
      this.#quads = new QuadTexture(quads, this.#materials !== null);
    }
    this.#quads.fill(frame, this.#atlas.places);
    geometry.instanceCount = frame.quadCount;

    const mixed = anyBatch(frame, Batch.alpha);
    const linear = isLinear(renderer);
    material.blending = anyBatch(frame, Batch.declared) ? CustomBlending : this.#blending;
    material.blendDst = mixed ? OneMinusSrcAlphaFactor : OneFactor;
    // A float target would let alpha add up past 1.
    material.blendDstAlpha = linear ? OneMinusSrcAlphaFactor : null;

    const { uniforms } = material;
    uniforms["quads"].value = this.#quads.texture;
    uniforms["capacity"].value = this.#quads.capacity;
    uniforms["viewport"].value.set(viewport.z, viewport.w);
    uniforms["mixed"].value = mixed;
    uniforms["linear"].value = linear;
    uniforms["filters"].value = material.blending !== CustomBlending;
    material.uniformsNeedUpdate = true;
  }

  /** The camera, as seen from the effect's space. */
  #look(camera: Camera): FrameView {
    const view = this.#view;
    const projection = camera.projectionMatrix.elements;
    const isPerspective = projection[11] !== 0;
    const focal = (Math.abs(projection[5]) * viewport.w) / 2;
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

  #isOnScreen(camera: Camera): boolean {
    matrix.multiplyMatrices(camera.projectionMatrix, toView);
    return frustum
      .setFromProjectionMatrix(matrix, camera.coordinateSystem, camera.reversedDepth)
      .intersectsBox(this.#bounds.box);
  }
}
