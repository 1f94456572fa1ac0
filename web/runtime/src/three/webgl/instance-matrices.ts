// Gives a table's instances to the materials of shadows and other passes, which know only three.js's own instancing.
import { InstancedBufferAttribute, type InstancedMesh } from "three";
import type { MeshDraw } from "../backend.js";

/** As particle_core::batcher lays them out. */
const FIRST_INSTANCE = 1;
const INSTANCE_FLOATS = 16;
const SCALE = 15;

export function writeMatrices(table: Float32Array, { first, count }: MeshDraw, object: InstancedMesh): void {
  if (count > object.instanceMatrix.count) {
    object.dispose();
    object.instanceMatrix = new InstancedBufferAttribute(new Float32Array(Math.ceil(count * 1.5) * 16), 16);
  }
  const matrices = object.instanceMatrix.array;
  for (let index = 0; index < count; index++) {
    const from = table[FIRST_INSTANCE] * 4 + (first + index) * INSTANCE_FLOATS;
    const to = index * 16;
    for (let row = 0; row < 3; row++) {
      for (let column = 0; column < 3; column++) {
        matrices[to + column * 4 + row] = table[from + row * 4 + column] * table[from + SCALE];
      }
      matrices[to + 12 + row] = table[from + row * 4 + 3];
    }
    matrices[to + 15] = 1;
  }
  object.instanceMatrix.needsUpdate = true;
}
