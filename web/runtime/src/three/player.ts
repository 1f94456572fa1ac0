import { AdditiveBlending, type Blending, type InstancedBufferGeometry, type Material, type Mesh } from "three";
import type { Camera, Sphere } from "three";
import { mistake } from "../complaints.js";
import type { ComputedPlay } from "../compute/play.js";
import type { Effect } from "../effect.js";
import { Assets, meshId } from "../gpu/assets.js";
import { quadFeatures } from "../gpu/features.js";
import { LightSource } from "../lights.js";
import { namedMesh, suppliedMesh, warnOfMissingMesh } from "../meshes.js";
import type { FittedMesh, MeshData, Meshes } from "../meshes.js";
import { mount, Player, type PlayerOptions } from "../player.js";
import { OFFLOADER, playOf } from "../simulator.js";
import type { SystemInput } from "../system-input.js";
import { Flag } from "../wasm.js";
import type { DepthSource } from "./backend.js";
import { batchable, isBatched } from "./batch.js";
import { lightSources } from "./lights.js";
import { isPlainBlending } from "./materials.js";
import { Member } from "./member.js";
import { toMeshData, type MeshSource } from "./mesh-data.js";
import { acquireModel, releaseModel } from "./model.js";
import { hostOf, pinToWorld } from "./mount.js";
import { checkDepthSource, Stage, usesSceneLights, type NewBackend, type SceneOptions } from "./stage.js";

/** How to play an effect in three.js. */
export interface ParticleSystemPlayerOptions extends PlayerOptions, SceneOptions {
  /** A size-1 particle's width in pixels at one unit of depth. By default, particles are sized as in the preview. */
  pixelScale?: number | undefined;
  /** The same as `maxParticles`. */
  capacity?: number | undefined;
  /** The blending of emitters that declare none. By default additive. */
  blending?: Blending | undefined;
  /** The meshes that the system names. */
  meshes?: Meshes<MeshSource> | undefined;
  /** The soft distance of emitters that declare none, in field units. It leaves alone meshes and flat quads. */
  soft?: number | undefined;
  /** Also draws the floor and the colliders, as `render --scene` does. */
  scenery?: boolean | undefined;
}

/** The floor and the colliders are made of an effect's first two meshes. */
const SCENERY = [0, 1].map((mesh) => ({ mesh, isOpaque: true }));

function meshesOf(effect: Effect, supplied: Meshes<MeshSource>): FittedMesh[] {
  const find = (name: string): MeshData | undefined => {
    const source = suppliedMesh(name, supplied);
    return source ? toMeshData(name, source) : undefined;
  };
  return effect.meshes.map((name) => namedMesh(name, find, warnOfMissingMesh));
}

/** three.js passes over an object whose material is not visible, and still visits its children. */
function hideWhileBatched(points: Mesh<InstancedBufferGeometry, Material>): void {
  let isVisible = true;
  Object.defineProperty(points.material, "visible", {
    get: () => isVisible && !isBatched(points),
    set(visible: boolean): void {
      isVisible = visible;
    },
  });
}

/** Plays an effect in three.js. Each of its renderers has its own kind. */
export abstract class PlayerOf<QuadMaterial extends Material> extends Player {
  /** The object to add to a scene. Its space is the field's. Unless they are in world space, it carries the particles. */
  readonly points: Mesh<InstancedBufferGeometry, QuadMaterial>;
  readonly #member: Member;
  readonly #stage: Stage<QuadMaterial>;
  /** Those that it draws. */
  readonly #models: FittedMesh[];

  protected constructor(
    system: SystemInput,
    options: ParticleSystemPlayerOptions,
    newBackend: NewBackend<QuadMaterial>,
    computed?: ComputedPlay,
  ) {
    const { anchor, worldSize } = system?.placement ?? {};
    const placement = options.placement ?? (anchor || worldSize ? {} : undefined);
    const maxParticles = options.maxParticles ?? options.capacity;
    super(system, { ...options, placement, maxParticles, [OFFLOADER]: computed } as PlayerOptions);
    const { blending = AdditiveBlending, soft = 0, pixelScale } = options;
    if (!(Number.isFinite(soft) && soft >= 0)) throw mistake("soft", soft, "a distance in field units");
    const depthSource = checkDepthSource(options.depthTexture);
    const { effect, flags } = playOf(this.simulator);
    const { dimensions, emitters = [] } = this.simulator.system;
    const isSoft = dimensions === 3 && (soft > 0 || emitters.some(({ material }) => material?.soft));
    const look = { features: quadFeatures(effect, isSoft), blending, usesSceneLights: usesSceneLights(options) };

    const scenery = Boolean(options.scenery) && dimensions === 3;
    const meshLooks = scenery ? [...effect.meshLooks, ...SCENERY] : effect.meshLooks;
    const meshes = meshLooks.length > 0 ? meshesOf(effect, options.meshes ?? {}) : [];
    const uses = meshLooks.map(({ mesh, isOpaque }) => ({ mesh: meshId(meshes[mesh]), isOpaque }));
    const assets = new Assets(this.simulator.sprites(options.sprites), meshes);
    const blend = blending === AdditiveBlending ? "additive" : "alpha";
    const member = new Member(this, assets, uses, { blend, scenery, soft }, pixelScale);
    member.computed = computed;
    this.#member = member;
    this.#models = meshLooks.map(({ mesh }) => meshes[mesh]);
    this.#models.forEach(acquireModel);

    const cast = { members: [member], box: member.bounds.box, sphere: (): Sphere => member.bounds.sphere() };
    // What a game emits on demand is on the CPU, and has runs of its own.
    const beforeQuads = (computed ? 4 : 2) * uses.filter(({ isOpaque }) => !isOpaque).length;
    const onRender = (camera: Camera): void => this.#showMeshes(camera);
    const stage = new Stage(cast, look, newBackend, uses.length > 0 ? { beforeQuads, onRender } : undefined);
    for (const { mesh, isOpaque } of uses) stage.meshes?.expect(mesh, isOpaque);
    stage.depthSource = depthSource;
    this.#stage = stage;

    const points = stage.quads;
    this.points = member.node = points;
    if (stage.hook) points.add(stage.hook);
    points.traverse((object) => (object.layers = points.layers));
    if (isPlainBlending(blending) && !computed?.isOnDevice) batchable.set(points, member);
    hideWhileBatched(points);
    const lightSource = LightSource.of(this);
    if (lightSource) lightSources.set(points, lightSource);
    if (flags & Flag.worldSpace) pinToWorld(points);
    mount(this, hostOf(points), options);
    computed?.start(playOf(this.simulator));
  }

  get visible(): boolean {
    return this.points.visible;
  }

  set visible(visible: boolean) {
    this.points.visible = visible;
  }

  /** The depth that soft particles fade against, or `"auto"` to have the player find it. Without it, edges are hard. */
  get depthTexture(): DepthSource {
    return this.#stage.depthSource;
  }

  set depthTexture(source: DepthSource) {
    this.#stage.depthSource = checkDepthSource(source);
  }

  /** Frees its memory and its share of the GPU's, and hides `points`. */
  override dispose(): void {
    super.dispose();
    const { assets, computed } = this.#member;
    computed?.dispose();
    if (assets.isReleased) return;
    // Were it rendered again, three.js would upload its textures again.
    this.visible = false;
    this.#stage.dispose();
    this.#models.forEach(releaseModel);
    assets.release();
  }

  /** Starts a render. */
  #showMeshes(camera: Camera): void {
    const { points } = this;
    const { meshes } = this.#stage;
    if (isBatched(points)) return meshes?.hide();
    // The sphere by which the quads were ordered, so that nothing comes between them and the meshes.
    meshes?.sphere.copy(this.#member.bounds.sphere());
    this.#stage.buildAhead(camera);
    meshes?.show(points, points.renderOrder);
  }
}
