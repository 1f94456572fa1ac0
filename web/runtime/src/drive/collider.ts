// The solids of a game's world, as a game describes them. Vectors are in that world.
import type { Euler, Point, Quaternion } from "../placement.js";
import type { SceneNode } from "./follow.js";

/** What is left out is as for each emitter's first authored collider, or else 0. */
interface Contact {
  /** The share of the speed into it that comes back, from 0 to 1. */
  bounce?: number | undefined;
  /** The share of the speed along it that each contact takes, from 0 to 1. */
  friction?: number | undefined;
  /** Whether particles die on contact. */
  kill?: boolean | undefined;
}

interface Placed extends Contact {
  /** By default, the origin. */
  position?: Point | undefined;
  /** About that point. */
  rotation?: number | Quaternion | Euler | undefined;
  quaternion?: Quaternion | undefined;
}

interface Sampled {
  /** The samples are copied at each call, unless this is given and is what it was. Change it when they change. */
  version?: number | undefined;
}

/** Everything behind a plane. */
export interface PlaneCollider extends Placed {
  shape: "plane";
  /** Its open side. By default, up. */
  normal?: Point | undefined;
}

export interface SphereCollider extends Placed {
  shape: "sphere";
  radius: number;
}

/** Its position is its centre. */
export interface BoxCollider extends Placed {
  shape: "box";
  /** Its full extents. A 2D game gives two. */
  size: Point;
}

/** Everything within `radius` of a line segment. */
export interface CapsuleCollider extends Contact {
  shape: "capsule";
  from: Point;
  to: Point;
  radius: number;
}

/** Everything under the ground. Its position is that of the first sample, at a height of 0. */
export interface HeightFieldCollider extends Placed, Sampled {
  shape: "heightField";
  /** The ground's y, in rows along x from the lowest z. */
  heights: ArrayLike<number>;
  /** The samples in a row. By default they are one row, as in a 2D game. */
  columns?: number | undefined;
  /** The distance from the first sample to the last, along x and z. One number serves for both. */
  size: number | readonly [x: number, z: number];
}

/** All that a camera sees. */
export interface DepthImageCollider extends Contact, Sampled {
  shape: "depthImage";
  /** Distances in front of the camera, in rows from the bottom. One that is not positive and finite is sky. */
  depths: ArrayLike<number>;
  /** The samples in a row. */
  columns: number;
  /** As it was when the depths were taken. It looks along its −z. */
  camera: SceneNode & { readonly projectionMatrix: { readonly elements: ArrayLike<number> } };
  /** A particle that is further than this behind what is seen passes behind it. */
  thickness: number;
}

export type WorldCollider =
  PlaneCollider | SphereCollider | BoxCollider | CapsuleCollider | HeightFieldCollider | DepthImageCollider;

/** What a game's colliders act on. */
export interface ColliderOptions {
  /** Takes the authored colliders away, as stand-ins for these. They still say how particles bounce. */
  replace?: boolean | undefined;
  /** The names of the emitters that collide. By default, all but those that are attached. */
  emitters?: readonly string[] | undefined;
}
