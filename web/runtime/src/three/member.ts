// One player, as a stage draws it.
import { Frustum, Matrix4, Vector3, type Camera, type Object3D } from "three";
import type { ComputedPlay } from "../compute/play.js";
import { writeAffine } from "../drive/follow.js";
import type { FrameView } from "../frame.js";
import type { Assets } from "../gpu/assets.js";
import { addPlay, IDENTITY } from "../gpu/table.js";
import type { Player } from "../player.js";
import { playOf } from "../simulator.js";
import { Bounds } from "./bounds.js";

/** An emitter of meshes. */
export interface MeshUse {
  /** A `meshId`. */
  readonly mesh: number;
  readonly isOpaque: boolean;
}

// Scratch, shared since drawing is synchronous.
const toView = new Matrix4();
const matrix = new Matrix4();
const toTable = new Float64Array(12);
const frustum = new Frustum();
const right = new Vector3();
const up = new Vector3();
const eye = new Vector3();

export class Member {
  readonly assets: Assets;
  readonly meshUses: readonly MeshUse[];
  readonly bounds: Bounds;
  /** One that has this is alone on its stage. */
  computed: ComputedPlay | undefined;
  /** Its `points`. */
  node!: Object3D;
  readonly #player: Player;
  readonly #view: FrameView;
  readonly #pixelScale: number | undefined;

  constructor(player: Player, assets: Assets, meshUses: MeshUse[], view: FrameView, pixelScale: number | undefined) {
    this.assets = assets;
    this.meshUses = meshUses;
    this.bounds = new Bounds(player);
    this.#player = player;
    this.#view = { ...view, right, up, meshes: true };
    this.#pixelScale = pixelScale;
  }

  /** Adds its frame to the table, whose space is its own unless `toStage` leads there. Returns whether it is on screen. */
  addToTable(camera: Camera, viewportHeight: number, toStage: Matrix4 | undefined): boolean {
    const { simulator } = this.#player;
    if (this.assets.isReleased) return false;
    toView.multiplyMatrices(camera.matrixWorldInverse, this.node.matrixWorld);
    if (this.computed) {
      playOf(simulator).placer.sync();
      this.computed.flush();
    }
    const frame = simulator.frame(this.#look(camera, viewportHeight));
    this.bounds.update(frame);
    const hasAny = frame.quadCount + (frame.instanceCount ?? 0) > 0;
    const isOnScreen = this.computed?.isOnDevice || (hasAny && this.#isInFrustum(camera));
    if (toStage) writeAffine(toStage.elements, toTable, 0);
    addPlay(playOf(simulator), this.assets, toStage ? toTable : IDENTITY, isOnScreen);
    return isOnScreen;
  }

  /** The camera, as seen from the effect's space. */
  #look(camera: Camera, viewportHeight: number): FrameView {
    const view = this.#view;
    const projection = camera.projectionMatrix.elements;
    const isPerspective = projection[11] !== 0;
    const focal = (Math.abs(projection[5]) * viewportHeight) / 2;
    const scale = Math.cbrt(toView.determinant());
    matrix.copy(toView).invert();
    // Under an uneven scale these are not unit vectors, which is what keeps particles round.
    right.setFromMatrixColumn(matrix, 0).multiplyScalar(scale);
    up.setFromMatrixColumn(matrix, 1).multiplyScalar(Math.abs(scale));
    view.eye = isPerspective ? eye.setFromMatrixPosition(matrix) : undefined;
    view.pixelsPerUnit = isPerspective ? focal : focal * Math.abs(scale);
    view.tint = this.#player.tint;
    view.hidden = this.#player.hidden;
    if (this.#pixelScale !== undefined) {
      const depth = isPerspective ? 1 : Math.abs(eye.copy(this.bounds.sphere().center).applyMatrix4(toView).z);
      view.unitRadius = this.#pixelScale / (2 * focal * Math.abs(scale) * depth);
    }
    return view;
  }

  #isInFrustum(camera: Camera): boolean {
    matrix.multiplyMatrices(camera.projectionMatrix, toView);
    return frustum
      .setFromProjectionMatrix(matrix, camera.coordinateSystem, camera.reversedDepth)
      .intersectsBox(this.bounds.box);
  }
}
