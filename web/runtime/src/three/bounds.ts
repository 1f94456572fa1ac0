// Where an effect's particles are. three.js orders transparent objects before it draws them, and a draw list is built
// only as it is drawn. So the last one's bounds serve while they can, and otherwise a list is built just to measure it.
import { Box3, Matrix4, Quaternion, Sphere, Vector3 } from "three";
import type { Frame } from "../frame.js";
import { Pose } from "../placement.js";
import type { Player } from "../player.js";
import { playOf } from "../simulator.js";

/** Bounds serve until the effect has played on for this long, or moved by this part of their radius. */
const LIFETIME_MS = 100;
const DRIFT = 1 / 8;

const position = new Vector3();
const rotation = new Quaternion();
const scale = new Vector3();
const matrix = new Matrix4();

export class Bounds {
  /** The field, until there has been a particle, or while they are on a device. */
  readonly box: Box3;
  readonly #sphere = new Sphere();
  readonly #field: Box3;
  readonly #player: Player;
  /** The effect's clock and position when it was measured. The clock is NaN if there was nothing to measure. */
  #clockMs = NaN;
  readonly #position = new Vector3();

  constructor(player: Player) {
    const { field, dimensions } = player.simulator.system;
    const depth = dimensions === 3 ? (field.depth ?? field.width) : 0;
    this.#player = player;
    this.#field = new Box3(new Vector3(), new Vector3(field.width, field.height, depth));
    this.box = this.#field.clone();
    this.box.getBoundingSphere(this.#sphere);
  }

  sphere(): Sphere {
    const { simulator, hidden } = this.#player;
    if (playOf(simulator).offloader?.isOnDevice) return this.#aroundField();
    const age = simulator.clockMs - this.#clockMs;
    const drift = this.#placed(position).distanceTo(this.#position);
    const serves = age >= 0 && age <= LIFETIME_MS && drift <= this.#sphere.radius * DRIFT;
    if (!serves) this.update(simulator.frame({ hidden, meshes: true }));
    return this.#sphere;
  }

  update(frame: Frame): void {
    const isOnDevice = playOf(this.#player.simulator).offloader?.isOnDevice;
    const isEmpty = isOnDevice || (frame.quadCount === 0 && !frame.instanceCount);
    this.#clockMs = isEmpty ? NaN : this.#player.simulator.clockMs;
    if (isEmpty) return;
    const { bounds } = frame;
    this.box.min.fromArray(bounds, 0);
    this.box.max.fromArray(bounds, 3);
    this.box.getBoundingSphere(this.#sphere);
    this.#placed(this.#position);
  }

  #aroundField(): Sphere {
    const { pose } = playOf(this.#player.simulator).placer;
    this.box.copy(this.#field);
    if (pose) {
      this.box.translate(position.fromArray(pose, Pose.anchor).negate());
      rotation.fromArray(pose, Pose.rotation);
      this.box.applyMatrix4(matrix.compose(this.#placed(position), rotation, scale.fromArray(pose, Pose.scale)));
    }
    return this.box.getBoundingSphere(this.#sphere);
  }

  #placed(into: Vector3): Vector3 {
    const { pose } = playOf(this.#player.simulator).placer;
    return pose ? into.fromArray(pose, Pose.position) : into.setScalar(0);
  }
}
