// Reads a placement in any of the forms that games pass. Moving an effect each frame must allocate nothing, so numbers
// go straight into typed arrays, and only a NaN among them prompts a closer look.
import { mistake, warnOnce } from "./complaints.js";
import type { Effect } from "./effect.js";
import { wasm } from "./wasm.js";

/** An array, or an object such as a three.js vector. z is 0 if left out. */
export type Point = ArrayLike<number> | { readonly x: number; readonly y: number; readonly z?: number };

/** x, y, z and w, as an array or as an object such as a three.js quaternion. */
export type Quaternion =
  ArrayLike<number> | { readonly x: number; readonly y: number; readonly z: number; readonly w: number };

/** Radians about x, y and z, as a `THREE.Euler` or its array. The order is as in three.js, and by default `"XYZ"`. */
export type Euler =
  | readonly [x: number, y: number, z: number, order?: string | undefined]
  | { readonly x: number; readonly y: number; readonly z: number; readonly order: string };

/** Where an effect is, in the plainest forms. What is left out stays as it was. */
export interface Placement {
  /** Where the anchor goes. At first, the origin. */
  position?: Point;
  /** Radians about z, or a quaternion. Unless it is in world space, forces turn with the effect. */
  rotation?: number | Quaternion;
  /** Multiplies distances and sizes. At first, 1. */
  scale?: number;
  /** The point of the field that the effect hangs from. At first, its own anchor or the field's centre. */
  anchor?: Point;
}

/** Where an effect is: a `Placement`, or a three.js object or its parts. What is left out stays as it was. */
export interface PlacementInput {
  /** Where the anchor goes. At first, the origin. */
  position?: Point | undefined;
  /** Radians about z, a quaternion, or Euler angles. Unless it is in world space, forces turn with the effect. */
  rotation?: number | Quaternion | Euler | undefined;
  /** The rotation, if `rotation` is left out. */
  quaternion?: Quaternion | undefined;
  /** Or the way that the effect's forward direction points. */
  towards?: Point | undefined;
  /** Multiplies distances and sizes, along all axes or along each. A negative factor mirrors. At first, 1. */
  scale?: number | Point | undefined;
  /** The point of the field that the effect hangs from. At first, its own anchor or the field's centre. */
  anchor?: Point | undefined;
}

/** Where each part lies in a pose, as the module reads it. */
export const Pose = { position: 0, rotation: 3, scale: 7, anchor: 10, length: 13 } as const;

const POINT = "[x, y, z?] or { x, y, z? }";
const SCALE = `a number, ${POINT}`;
const ROTATION = "radians about z, a quaternion, a THREE.Euler or [x, y, z, order?]";
const ORDERS: readonly unknown[] = ["XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX"];
/** The scale of a decomposed matrix is even only to within rounding. */
const EVEN = 1e-5;

/** A point, a quaternion or Euler angles, before it is known which. */
type Parts = Record<"x" | "y" | "z" | "w" | "length" | number, number> & { order?: string };

const angles = new Float64Array(3);
const next = new Float64Array(Pose.length);

/** Writes x, y and z, of which z may be left out. Returns false if they are not numbers. */
function writeParts(given: unknown, into: Float64Array, at: number, fallback: number): boolean {
  if (typeof given !== "object" || given === null) return false;
  const parts = given as Parts;
  // Not by `length`, which a three.js vector has too. Nor by `?:` or `??`, for which V8 boxes the numbers.
  const isNamed = "x" in given;
  into.fill(fallback, at, at + 3);
  if (isNamed) {
    into[at] = parts.x;
    into[at + 1] = parts.y;
    if (parts.z !== undefined) into[at + 2] = parts.z;
  } else {
    if (typeof parts.length !== "number") return false;
    for (let axis = 0; axis < 3 && axis < parts.length; axis++) into[at + axis] = parts[axis];
  }
  for (let axis = 0; axis < 3; axis++) {
    if (Number.isNaN(into[at + axis]) && typeof parts[isNamed ? ("xyz"[axis] as "x") : axis] !== "number") return false;
  }
  return true;
}

/** Throws if it is no point, naming the option. */
export function writePoint(option: string, point: Point, into: Float64Array, at: number): void {
  if (!writeParts(point, into, at, 0)) throw mistake(option, point, POINT);
}

/** Multiplies the turns about each axis, in order. */
function writeEuler(order: string, into: Float64Array, at: number): void {
  into.fill(0, at, at + 3);
  into[at + 3] = 1;
  for (let step = 0; step < 3; step++) {
    const axis = "XYZ".indexOf(order[step]);
    const sin = Math.sin(angles[axis] / 2);
    const cos = Math.cos(angles[axis] / 2);
    const along = into[at + axis];
    const second = into[at + ((axis + 1) % 3)];
    const third = into[at + ((axis + 2) % 3)];
    const w = into[at + 3];
    into[at + axis] = along * cos + w * sin;
    into[at + ((axis + 1) % 3)] = second * cos + third * sin;
    into[at + ((axis + 2) % 3)] = third * cos - second * sin;
    into[at + 3] = w * cos - along * sin;
  }
}

/** Writes a placement's rotation as a quaternion, and returns whether it has one. */
export function writeRotation(placement: PlacementInput, into: Float64Array, at: number): boolean {
  if (typeof placement.rotation === "number") {
    into.fill(0, at, at + 2);
    into[at + 2] = Math.sin(placement.rotation / 2);
    into[at + 3] = Math.cos(placement.rotation / 2);
    return true;
  }
  const rotation = (placement.rotation || placement.quaternion) as Parts | undefined;
  if (!rotation) return false;
  if (!writeParts(rotation, angles, 0, 0)) throw mistake("rotation", rotation, ROTATION);
  if (typeof rotation.w === "number" || typeof rotation[3] === "number") {
    into.set(angles, at);
    if (rotation.w === undefined) into[at + 3] = rotation[3];
    else into[at + 3] = rotation.w;
    return true;
  }
  // A vector has no order, and is refused: it could as well be a direction.
  const order: unknown = rotation.order ?? rotation[3] ?? (rotation.length >= 3 ? "XYZ" : undefined);
  if (!ORDERS.includes(order)) throw mistake("rotation", rotation, ROTATION);
  writeEuler(order as string, into, at);
  return true;
}

/** The same, but failing that it writes the rotation that aims the effect `towards`. */
export function writeAim(placement: PlacementInput, effect: Effect, into: Float64Array, at: number): boolean {
  if (writeRotation(placement, into, at)) return true;
  if (!placement.towards) return false;
  const core = wasm();
  const { pointer } = effect;
  writePoint("towards", placement.towards, core.slots, 0);
  core.call.effect_aim(core.port, pointer);
  for (let part = 0; part < 4; part++) into[at + part] = core.slots[part];
  return true;
}

function writeScale({ scale }: PlacementInput, into: Float64Array, at: number): void {
  if (scale === undefined || scale === null) return;
  if (typeof scale === "object") {
    if (!writeParts(scale, into, at, 1)) throw mistake("scale", scale, SCALE);
    return;
  }
  into[at] = scale;
  if (typeof scale !== "number" && Number.isNaN(into[at])) throw mistake("scale", scale, SCALE);
  into[at + 1] = into[at + 2] = into[at];
}

/** Makes a scale that is nearly even exactly so, mirrors aside. Returns whether it is. */
function snapScale(pose: Float64Array, dimensions: number): boolean {
  const length = Math.abs(pose[Pose.scale]);
  for (let at = Pose.scale + 1; at < Pose.scale + dimensions; at++) {
    if (Math.abs(Math.abs(pose[at]) - length) > length * EVEN) return false;
    pose[at] = Math.sign(pose[at]) * length;
  }
  return true;
}

/** Refuses what is plainly no placement, such as a bare position. Other keys may be there, as on a game's entity. */
export function checkPlacement(placement: PlacementInput): void {
  const isObject = typeof placement === "object" && placement !== null;
  if (isObject && (placement.position || !("x" in placement || "length" in placement))) return;
  if (
    isObject &&
    (placement.rotation ?? placement.quaternion ?? placement.towards ?? placement.scale ?? placement.anchor) !==
      undefined
  ) {
    warnOnce('a placement\'s own "x" and "y" do nothing; pass them as its "position"');
    return;
  }
  throw mistake("placement", placement, "{ position, rotation, scale, anchor }, or some of them");
}

const mirror = { position: new Float64Array(3), rotation: new Float64Array(4), towards: new Float64Array(3) };
const mirrorImage: PlacementInput = { ...mirror, scale: 1, anchor: undefined };

/** A placement in a 2D game, where y runs down and angles run clockwise, as one in the effect's space. It is reused. */
export function mirrored(placement: PlacementInput): PlacementInput {
  const { position, rotation, towards } = mirror;
  checkPlacement(placement);
  if (placement.position) writePoint("position", placement.position, position, 0);
  if (placement.towards) writePoint("towards", placement.towards, towards, 0);
  position[1] *= -1;
  towards[1] *= -1;
  const turns = writeRotation(placement, rotation, 0);
  rotation[0] *= -1;
  rotation[2] *= -1;
  mirrorImage.position = placement.position && position;
  mirrorImage.towards = placement.towards && towards;
  mirrorImage.rotation = turns ? rotation : undefined;
  mirrorImage.scale = placement.scale;
  mirrorImage.anchor = placement.anchor;
  return mirrorImage;
}

/** At the origin, hanging from its anchor. */
export function firstPose(effect: Effect): Float64Array {
  return Float64Array.of(0, 0, 0, 0, 0, 0, 1, 1, 1, 1, ...effect.anchor);
}

/** Changes a pose, unless the placement is of the wrong form, which throws, or holds a number that is not finite. */
export function updatePose(pose: Float64Array, placement: PlacementInput, effect: Effect, mustBeEven: boolean): void {
  checkPlacement(placement);
  next.set(pose);
  if (placement.position) writePoint("position", placement.position, next, Pose.position);
  writeAim(placement, effect, next, Pose.rotation);
  writeScale(placement, next, Pose.scale);
  if (placement.anchor) writePoint("anchor", placement.anchor, next, Pose.anchor);
  for (let index = 0; index < next.length; index++) {
    if (!Number.isFinite(Math.fround(next[index])))
      return warnOnce("a placement with NaN or Infinity in it is ignored");
  }
  if (!snapScale(next, effect.dimensions) && mustBeEven) {
    throw new RangeError(
      'With "leaveBehind", "scale" must be as large along every axis, as it must in world space; to stretch the ' +
        "effect, scale points or the context",
    );
  }
  pose.set(next);
}
