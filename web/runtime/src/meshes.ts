// Turns the names of an effect's meshes into triangles.
import type { SpriteSource } from "./sprites.js";

/** A run of triangles that show one picture. */
export interface MeshPart {
  /** Its first triangle, and its number of triangles. */
  readonly first: number;
  readonly count: number;
  /** An index into the mesh's `pictures`. With none it is white. */
  readonly picture?: number | undefined;
}

/** Triangles, of any size and anywhere: a player centres them, and scales their longest side to run from -1 to 1. */
export interface MeshData<Picture = SpriteSource> {
  /**
   * 9 words a vertex: the position, with y up, the normal, the UV from the picture's bottom left, and then four bytes
   * of straight sRGB and opacity. A normal of zero is taken from the faces.
   */
  readonly vertices: Float32Array;
  /** 3 a triangle, counter-clockwise from outside. */
  readonly indices: Uint32Array;
  /** By default, all the triangles are one white part. */
  readonly parts?: readonly MeshPart[] | undefined;
  /** A part whose picture is null is white. */
  readonly pictures?: readonly (Picture | null)[] | undefined;
}

/** Meshes by the names that a system uses. */
export type Meshes<Source = MeshData> = Readonly<Record<string, Source>>;
