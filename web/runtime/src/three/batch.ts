import { AdditiveBlending, Box3, Group, Matrix4, Sphere, type Camera, type Material, type Object3D } from "three";
import type { Atlas } from "../gpu/atlas.js";
import type { DepthSource } from "./backend.js";
import type { Member } from "./member.js";
import { checkDepthSource, Stage, usesSceneLights, type NewBackend, type SceneOptions } from "./stage.js";

/** By each player's `points`, unless its blending keeps it out of batches. */
export const batchable = new WeakMap<Object3D, Member>();

/** The runs of translucent meshes that can be drawn before the quads. Any more are drawn after them. */
const BEFORE_QUADS = 8;
const EVERYTHING = { materials: true, normals: true, soft: true, mesh: false };

const toBatch = new Matrix4();
const matrix = new Matrix4();
const box = new Box3();

/** Whether the nearest batch above a player's `points` draws it. */
export let isBatched: (points: Object3D) => boolean;

/** A group that draws the players below it together. Each of three.js's renderers has its own kind. */
export abstract class BatchOf<QuadMaterial extends Material> extends Group {
  readonly #stage: Stage<QuadMaterial>;
  readonly #members: Member[] = [];
  readonly #box = new Box3();
  readonly #sphere = new Sphere();
  /** Its members', in this render. */
  #atlas: Atlas | undefined;
  #isDisposed = false;

  static {
    isBatched = (points): boolean => {
      let node = points.parent;
      while (node && !(node instanceof BatchOf)) node = node.parent;
      return node !== null && node.#memberAt(points) !== undefined;
    };
  }

  protected constructor(options: SceneOptions, newBackend: NewBackend<QuadMaterial>) {
    super();
    const cast = { members: this.#members, box: this.#box, sphere: (): Sphere => this.#sphere };
    const look = { features: EVERYTHING, blending: AdditiveBlending, usesSceneLights: usesSceneLights(options) };
    const onRender = (camera: Camera): void => this.#gather(camera);
    this.#stage = new Stage(cast, look, newBackend, { beforeQuads: BEFORE_QUADS, onRender });
    this.depthTexture = options.depthTexture;
    const hook = this.#stage.hook as Object3D;
    this.add(hook.add(this.#stage.quads));
    hook.traverse((object) => (object.layers = this.layers));
  }

  /** That of all its quads. Its meshes follow this one's fog, clipping and depth test. */
  get material(): QuadMaterial {
    return this.#stage.quads.material;
  }

  /** The depth that soft particles fade against, or `"auto"` to have the batch find it. Without it, edges are hard. */
  get depthTexture(): DepthSource {
    return this.#stage.depthSource;
  }

  set depthTexture(source: DepthSource) {
    this.#stage.depthSource = checkDepthSource(source);
  }

  /** Frees its share of the GPU. Its players then draw themselves. */
  override dispose(): void {
    if (this.#isDisposed) return;
    this.#isDisposed = true;
    this.#stage.hook?.removeFromParent();
    this.#stage.dispose();
  }

  /** Undefined unless the object is a player's `points`, and can be drawn with the rest. */
  #memberAt(object: Object3D): Member | undefined {
    const member = batchable.get(object);
    const isAlike = member && object.renderOrder === 0 && object.layers.mask === this.layers.mask;
    // `clear()` and `dispose()` take the hook out.
    const isDrawing = this.#stage.hook?.parent === this;
    return isAlike && isDrawing && member.assets.atlas === (this.#atlas ??= member.assets.atlas) ? member : undefined;
  }

  #collect(parent: Object3D): void {
    for (const child of parent.children) {
      if (!child.visible || child instanceof BatchOf) continue;
      const member = this.#memberAt(child);
      if (member) this.#members.push(member);
      this.#collect(child);
    }
  }

  /** Starts a render. */
  #gather(camera: Camera): void {
    const stage = this.#stage;
    this.#members.length = 0;
    this.#atlas = undefined;
    this.#collect(this);
    stage.buildAhead(camera);

    toBatch.copy(this.matrixWorld).invert();
    this.#box.makeEmpty();
    for (const { node, bounds, meshUses } of this.#members) {
      this.#box.union(box.copy(bounds.box).applyMatrix4(matrix.multiplyMatrices(toBatch, node.matrixWorld)));
      for (const { mesh, isOpaque } of meshUses) stage.meshes?.expect(mesh, isOpaque);
    }
    this.#box.getBoundingSphere(this.#sphere);
    stage.quads.visible = this.#members.length > 0;
    stage.quads.receiveShadow = this.receiveShadow;
    stage.meshes?.sphere.copy(this.#sphere);
    stage.meshes?.show(this, 0);
  }
}
