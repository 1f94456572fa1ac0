// A frame's batches of instances, cut to the triangles that a play may draw.
import { warnOnce } from "./complaints.js";
import { constants } from "./constants.js";
import { MESH_BATCH_FLOATS, MeshBatch } from "./draw-list.js";
import type { Frame } from "./frame.js";
import type { FittedMesh } from "./meshes.js";

export class MeshBatches {
  count = 0;
  /** A copy of the frame's `meshBatches`, which outlasts it. */
  floats = new Float32Array(0);
  readonly #meshes: readonly FittedMesh[];
  #hasWarned = false;

  constructor(meshes: readonly FittedMesh[]) {
    this.#meshes = meshes;
  }

  /** One of a batch's values. `field` is a `MeshBatch`. */
  get(batch: number, field: number): number {
    return this.floats[batch * MESH_BATCH_FLOATS + field];
  }

  take({ meshBatches, meshBatchCount = 0 }: Frame): void {
    this.count = meshBatchCount;
    if (!meshBatches) return;
    if (meshBatches.length > this.floats.length) this.floats = new Float32Array(meshBatches.length);
    this.floats.set(meshBatches);
    let room = constants().mostTriangles;
    for (let batch = 0; batch < meshBatchCount; batch++) {
      const at = batch * MESH_BATCH_FLOATS + MeshBatch.count;
      const twin = this.#earlierTwin(batch);
      if (twin >= 0) {
        this.floats[at] = this.get(twin, MeshBatch.count);
        continue;
      }
      const triangles = this.#meshes[this.get(batch, MeshBatch.mesh)].indices.length / 3;
      if (this.floats[at] * triangles > room) {
        this.floats[at] = Math.floor(room / triangles);
        this.#warn();
      }
      room -= this.floats[at] * triangles;
    }
  }

  /** The batch that draws the other faces of the same instances, or -1. */
  #earlierTwin(batch: number): number {
    let other = batch - 1;
    while (other >= 0 && this.get(other, MeshBatch.first) !== this.get(batch, MeshBatch.first)) other--;
    return other;
  }

  #warn(): void {
    if (this.#hasWarned) return;
    this.#hasWarned = true;
    const limit = constants().mostTriangles.toLocaleString("en-US");
    warnOnce(
      `an effect's meshes are over the limit of ${limit} triangles, so some are left out; use simpler or fewer meshes`,
    );
  }
}
