import {
  AdditiveBlending,
  Box3,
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
  Sphere,
  Vector2,
  Vector3,
  Vector4,
  type Blending,
  type Camera,
  type WebGLRenderer,
} from "three";
import { Batch, BATCH_FLOATS, QUAD_FLOATS } from "../draw-list.js";
import type { Frame, FrameView } from "../frame.js";
import { Player, type PlayerOptions } from "../player.js";
import type { ParticleSystem } from "../system.js";
import { Atlas } from "./atlas.js";
import fragmentShader from "./quads.frag.glsl";
import { QuadTexture } from "./quads.js";
import vertexShader from "./quads.vert.glsl";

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

/** Plays an effect in three.js, as one draw call of instanced quads. */
export class ParticleSystemPlayer extends Player {
  /** The object to add to a scene. Its space is the field's, and moving it carries the particles along. */
  readonly points: Mesh<InstancedBufferGeometry, ShaderMaterial>;
  readonly #pixelScale: number | undefined;
  readonly #blending: Blending;
  readonly #view: FrameView;
  readonly #atlas: Atlas;
  readonly #box: Box3;
  readonly #sphere = new Sphere();
  #quads = new QuadTexture(0);
  #disposed = false;

  constructor(system: ParticleSystem, options: ParticleSystemPlayerOptions = {}) {
    super(system, { ...options, maxParticles: options.maxParticles ?? options.capacity });
    const { blending = AdditiveBlending } = options;
    this.#pixelScale = options.pixelScale;
    this.#blending = blending === AdditiveBlending || blending === NormalBlending ? CustomBlending : blending;
    this.#view = { right, up, blend: blending === AdditiveBlending ? "additive" : "alpha" };
    this.#atlas = Atlas.acquire(this.simulator.sprites(options.sprites));

    const { width, height, depth = width } = system.field;
    const geometry = new InstancedBufferGeometry();
    geometry.setAttribute("position", new Float32BufferAttribute([0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0], 3));
    geometry.setIndex([0, 1, 2, 0, 2, 3]);
    geometry.instanceCount = 0;
    this.#box = new Box3(new Vector3(), new Vector3(width, height, system.dimensions === 3 ? depth : 0));
    geometry.boundingBox = this.#box;
    geometry.boundingSphere = this.#box.getBoundingSphere(this.#sphere);

    const material = new ShaderMaterial({
      vertexShader,
      fragmentShader,
      glslVersion: GLSL3,
      defines: { SPRITES: Number(this.#atlas.places.some(Boolean)) },
      uniforms: {
        quads: { value: null },
        capacity: { value: 0 },
        viewport: { value: new Vector2() },
        atlas: { value: this.#atlas.texture },
        mixed: { value: false },
      },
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
    this.points.onBeforeRender = (renderer, _scene, camera): void => this.#prepare(renderer, camera);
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
    this.#atlas.release();
  }

  #prepare(renderer: WebGLRenderer, camera: Camera): void {
    const { geometry, material } = this.points;
    geometry.instanceCount = 0;
    renderer.getCurrentViewport(viewport);
    toView.multiplyMatrices(camera.matrixWorldInverse, this.points.matrixWorld);
    const frame = this.simulator.frame(this.#look(camera));
    if (frame.quadCount === 0 || !this.#isOnScreen(frame, camera)) return;

    const quads = frame.quads.length / QUAD_FLOATS;
    if (quads > this.#quads.capacity) {
      this.#quads.texture.dispose();
      this.#quads = new QuadTexture(quads);
    }
    this.#quads.fill(frame, this.#atlas.places);
    geometry.instanceCount = frame.quadCount;

    const mixed = anyBatch(frame, Batch.alpha);
    const { uniforms } = material;
    uniforms["quads"].value = this.#quads.texture;
    uniforms["capacity"].value = this.#quads.capacity;
    uniforms["viewport"].value.set(viewport.z, viewport.w);
    uniforms["mixed"].value = mixed;
    material.uniformsNeedUpdate = true;
    material.blendDst = mixed ? OneMinusSrcAlphaFactor : OneFactor;
    material.blending = anyBatch(frame, Batch.declared) ? CustomBlending : this.#blending;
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
      const depth = isPerspective ? 1 : Math.abs(eye.copy(this.#sphere.center).applyMatrix4(toView).z);
      view.unitRadius = this.#pixelScale / (2 * focal * Math.abs(scale) * depth);
    }
    return view;
  }

  #isOnScreen({ bounds }: Frame, camera: Camera): boolean {
    this.#box.min.fromArray(bounds, 0);
    this.#box.max.fromArray(bounds, 3);
    // three.js orders transparent objects by their spheres.
    this.#box.getBoundingSphere(this.#sphere);
    matrix.multiplyMatrices(camera.projectionMatrix, toView);
    return frustum
      .setFromProjectionMatrix(matrix, camera.coordinateSystem, camera.reversedDepth)
      .intersectsBox(this.#box);
  }
}
