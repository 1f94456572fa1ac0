// A player's pictures and meshes, as the table refers to them.
import type { FittedMesh } from "../meshes.js";
import type { SpritePixels } from "../sprites.js";
import { Atlas } from "./atlas.js";

const meshIds = new WeakMap<FittedMesh, number>();
let meshCount = 0;

/** Gives back the pictures of a player that was dropped without being disposed of. */
const dropped = new FinalizationRegistry<() => void>((release) => release());

/** The same for every player that draws this mesh. */
export function meshId(mesh: FittedMesh): number {
  if (!meshIds.has(mesh)) meshIds.set(mesh, meshCount++);
  return meshIds.get(mesh) as number;
}

export class Assets {
  readonly atlas: Atlas;
  readonly meshes: readonly FittedMesh[];
  /** The sprites, and then each mesh's own pictures. */
  readonly #pictures: readonly (SpritePixels | null)[];
  readonly #floats: Float32Array;
  #version = -1;
  #release: (() => void) | undefined;

  constructor(sprites: readonly (SpritePixels | null)[], meshes: readonly FittedMesh[] = []) {
    this.#pictures = [...sprites, ...meshes.flatMap(({ pictures }) => pictures)];
    const held = this.#pictures.filter((picture) => picture !== null);
    this.atlas = Atlas.acquire(held);
    this.meshes = meshes;
    this.#release = this.atlas.release.bind(this.atlas, held);
    dropped.register(this, this.#release, this);

    this.#floats = new Float32Array((this.#pictures.length + meshes.length) * 4);
    let first = sprites.length;
    for (const [index, mesh] of meshes.entries()) {
      const end = first + mesh.pictures.length;
      this.#floats.set([meshId(mesh), mesh.indices.length / 3, first, end], (this.#pictures.length + index) * 4);
      first = end;
    }
  }

  get isReleased(): boolean {
    return this.#release === undefined;
  }

  /** The places that `batch_add` reads. */
  get floats(): Float32Array {
    if (this.#version !== this.atlas.version) {
      this.#version = this.atlas.version;
      this.#pictures.forEach((picture, index) => picture && this.#floats.set(this.atlas.placeOf(picture), index * 4));
    }
    return this.#floats;
  }

  release(): void {
    dropped.unregister(this);
    this.#release?.();
    this.#release = undefined;
  }
}
