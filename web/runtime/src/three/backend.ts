// What differs between three.js's two renderers.
import type { Camera, DataTexture, DepthTexture, Material, Mesh, Scene } from "three";
import type { Summary } from "../gpu/table.js";

/** A scene's depth texture, or `"auto"` to have the player find the depth itself. */
export type DepthSource = DepthTexture | "auto" | null | undefined;

/** What all the draws of one render of a stage share. */
export interface Frame3d {
  readonly table: DataTexture | undefined;
  readonly atlas: DataTexture | undefined;
  readonly summary: Summary;
  /** What the vertex stage reads of a play whose particles are on the device. It is empty for any other. */
  readonly buffers: readonly GPUBuffer[];
  readonly isOnScreen: boolean;
  readonly depthSource: DepthSource;
  /** Whether the scene's lights take the place of the previews' sun, and the share of the previews' sky that is left. */
  readonly isSceneLit: boolean;
  readonly skyShare: number;
}

/** A run of a table's instances. */
export interface MeshDraw {
  first: number;
  count: number;
  /** Whether they are items of the device's frame instead. */
  isComputed: boolean;
  /** Whether it writes depth, and whether it dims what is behind it. */
  isOpaque: boolean;
  covers: boolean;
}

/** One stage's materials. A `renderer` is whichever three.js passed, which may be of the wrong kind. */
export interface Backend<QuadMaterial extends Material = Material> {
  /** Whether the renderer runs its draws only when a render ends, so that one nested in it needs another table. */
  readonly isQueued: boolean;
  readonly quadMaterial: QuadMaterial;
  /** Makes what is drawn just after the quads, if anything is. */
  addOverlay?(quads: Mesh): Mesh;
  newMeshObject(): Mesh;
  newMeshMaterial(faces: number, covers: boolean): Material;

  /** In pixels. Throws if the renderer is of the wrong kind. */
  viewportHeight(renderer: object): number;
  /** Whether a draw is with the scene's `overrideMaterial`, as for shadows, depth, normals or picking. */
  isOverridden(scene: Scene, own: Material, used: Material | undefined): boolean;
  /** Comes before each draw with one of its own materials. */
  prepare(renderer: object, scene: Scene, camera: Camera, frame: Frame3d, isBlended: boolean): void;
  drawQuads(object: Mesh, frame: Frame3d): void;
  /** Comes once a render, before shadows are drawn. */
  showMeshes(object: Mesh, draw: MeshDraw, frame: Frame3d): void;
  drawMeshes(object: Mesh, draw: MeshDraw, count: number): void;
  dispose(): void;
}
