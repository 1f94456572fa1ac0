// Where `points` is in the scene.
import { Matrix4, type Object3D } from "three";
import { writeAffine } from "../drive/follow.js";
import type { Host } from "../drive/placer.js";

const matrix = new Matrix4();

export function hostOf(points: Object3D): Host {
  return {
    isFlat: false,
    moves: true,
    writeMount(into): void {
      // The renderer has yet to see what the game moved this frame.
      points.parent?.updateWorldMatrix(true, false);
      if (points.matrixAutoUpdate) points.updateMatrix();
      if (points.parent) matrix.multiplyMatrices(points.parent.matrixWorld, points.matrix);
      else matrix.copy(points.matrix);
      writeAffine(matrix.elements, into, 0);
    },
    detach: () => void points.removeFromParent(),
  };
}

/** In world space the particles are in the scene's own coordinates, so `points` is drawn unmoved, wherever it is. */
export function pinToWorld(points: Object3D): void {
  const pinned = points.matrixWorld;
  // Whatever three.js writes to it is gone by the next read. Its releases differ in every other way to stop the write.
  Object.defineProperty(points, "matrixWorld", { get: () => pinned.identity() });
}
