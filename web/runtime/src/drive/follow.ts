// Keeps an effect on one of the game's objects.
import { mistake } from "../complaints.js";
import type { Effect } from "../effect.js";
import { mirrored, writeAim, writePoint, writeRotation } from "../placement.js";
import type { Euler, PlacementInput, Point, Quaternion } from "../placement.js";
import { wasm } from "../wasm.js";
import type { Host } from "./placer.js";

/** A three.js object, such as a bone. */
export interface SceneNode {
  readonly matrixWorld: { readonly elements: ArrayLike<number> };
  updateWorldMatrix?(updateParents: boolean, updateChildren: boolean): void;
}

/** A scene's node, or any object with a `position`, or an `x` and a `y`, and perhaps a `rotation`. */
export type Followed =
  | SceneNode
  | Pick<PlacementInput, "position" | "rotation" | "quaternion">
  | { readonly x: number; readonly y: number; readonly rotation?: number };

/** How an effect sits on what it follows. Vectors are in that object's own space. */
export interface FollowOptions {
  /** Where the effect's anchor goes. By default, the object's origin. */
  offset?: Point | undefined;
  /** Turns the effect on the object. */
  rotation?: number | Quaternion | Euler | undefined;
  /** Or the way that its forward direction points. */
  towards?: Point | undefined;
  /** The share of the object's velocity that particles are born with, if they are left behind. By default 0. */
  inheritVelocity?: number | undefined;
}

/** The slots of `follow_pose`. */
const Slot = { offset: 0, rotation: 3, object: 7, objectRotation: 10, mount: 19 } as const;
const UNTURNED = Float64Array.of(0, 0, 0, 1);

const matrix = new Float64Array(12);
const result = { position: new Float64Array(3), rotation: new Float64Array(4) };
const flat: PlacementInput = { position: undefined, rotation: undefined, quaternion: undefined };

/** Writes the x, y and z of each column of a 4×4 matrix. */
export function writeAffine(elements: ArrayLike<number>, into: Float64Array, at: number): void {
  for (let column = 0; column < 4; column++) {
    for (let row = 0; row < 3; row++) into[at + column * 3 + row] = elements[column * 4 + row];
  }
}

export class Follower {
  readonly #object: Followed;
  readonly #host: Host | undefined;
  /** The offset, and then the rotation. */
  readonly #fitting = Float64Array.of(0, 0, 0, ...UNTURNED);

  constructor(object: Followed, options: FollowOptions, effect: Effect, host: Host | undefined) {
    if (typeof object !== "object" || !["matrixWorld", "position", "x"].some((key) => key in object)) {
      throw mistake("object", object, "a three.js object, or have a position or an x and a y");
    }
    this.#object = object;
    this.#host = host;
    const given = { position: options.offset, rotation: options.rotation, towards: options.towards };
    const fitting = host?.isFlat ? mirrored(given) : given;
    if (fitting.position) writePoint("offset", fitting.position, this.#fitting, Slot.offset);
    writeAim(fitting, effect, this.#fitting, Slot.rotation);
  }

  /** Where the effect belongs now, under a mount. The object is reused. */
  placement(mount: Float64Array): PlacementInput {
    const core = wasm();
    const object = this.#object;
    const isNode = this.#readMatrix(object);
    const { slots } = core;
    slots.set(this.#fitting);
    if (isNode) {
      slots.set(matrix, Slot.object);
      slots.set(mount, Slot.mount);
    } else {
      this.#writeParts(object as PlacementInput, slots);
    }
    core.call.follow_pose(core.port, isNode);
    for (let part = 0; part < 3; part++) result.position[part] = slots[part];
    for (let part = 0; part < 4; part++) result.rotation[part] = slots[3 + part];
    return result;
  }

  /** Returns whether the object has a place in a scene, whose matrix is then in `matrix`. */
  #readMatrix(object: Followed): boolean {
    if (!("matrixWorld" in object)) return this.#host?.writeMatrix?.(object, matrix) ?? false;
    object.updateWorldMatrix?.(true, false);
    writeAffine(object.matrixWorld.elements, matrix, 0);
    return true;
  }

  #writeParts(object: PlacementInput, slots: Float64Array): void {
    flat.position = object.position ?? (object as Point);
    flat.rotation = object.rotation;
    flat.quaternion = object.quaternion;
    const parts = this.#host?.isFlat ? mirrored(flat) : flat;
    writePoint("position", parts.position as Point, slots, Slot.object);
    if (!writeRotation(parts, slots, Slot.objectRotation)) slots.set(UNTURNED, Slot.objectRotation);
    // Or this would keep the object alive.
    flat.position = undefined;
  }
}
