import type { ParticleSystem } from "./system.js";

/** An array, or an object such as a three.js vector. z is 0 if left out. */
export type Point = ArrayLike<number> | { readonly x: number; readonly y: number; readonly z?: number };

/** x, y, z and w, as an array or as an object such as a three.js quaternion. */
export type Quaternion =
  ArrayLike<number> | { readonly x: number; readonly y: number; readonly z: number; readonly w: number };

/** Where an effect is. What is left out stays as it was. */
export interface Placement {
  /** Where the anchor goes. At first, the origin. */
  position?: Point;
  /** Radians about z, or a quaternion. Forces turn with the effect. */
  rotation?: number | Quaternion;
  /** Multiplies distances and sizes. At first, 1. */
  scale?: number;
  /** The point of the field that the effect hangs from. At first, the field's centre. */
  anchor?: Point;
}

export function writePoint(point: Point, into: Float64Array, at: number): void {
  // Not by `length`, which a three.js vector has too. Nor by `?:` or `??`, for which V8 boxes the numbers.
  into.fill(0, at, at + 3);
  if ("x" in point) {
    into[at] = point.x;
    into[at + 1] = point.y;
    if (point.z !== undefined) into[at + 2] = point.z;
  } else {
    for (let axis = 0; axis < 3 && axis < point.length; axis++) into[at + axis] = point[axis];
  }
}

/** A position, a quaternion, a scale and an anchor, as the module reads them. */
export function firstPose({ dimensions, field }: ParticleSystem): Float64Array {
  const depth = dimensions === 3 ? (field.depth ?? field.width) : 0;
  return Float64Array.of(0, 0, 0, 0, 0, 0, 1, 1, field.width / 2, field.height / 2, depth / 2);
}

const next = new Float64Array(11);

/** Changes a pose, unless that would put something in it that is not finite. */
export function updatePose(pose: Float64Array, { position, rotation, scale, anchor }: Placement): void {
  next.set(pose);
  if (position) writePoint(position, next, 0);
  if (typeof rotation === "number") {
    next[3] = next[4] = 0;
    next[5] = Math.sin(rotation / 2);
    next[6] = Math.cos(rotation / 2);
  } else if (rotation) {
    writePoint(rotation, next, 3);
    next[6] = "w" in rotation ? rotation.w : rotation[3];
  }
  if (scale !== undefined) next[7] = scale;
  if (anchor) writePoint(anchor, next, 8);
  for (let index = 0; index < next.length; index++) if (!Number.isFinite(Math.fround(next[index]))) return;
  pose.set(next);
}
