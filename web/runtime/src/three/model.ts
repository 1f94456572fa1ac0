// A mesh on the GPU, which every player that draws it shares.
import { BufferAttribute, BufferGeometry, InterleavedBuffer, InterleavedBufferAttribute } from "three";
import { Vertex, VERTEX_FLOATS, type FittedMesh } from "../meshes.js";
import { Atlas } from "./atlas.js";

const shared = new WeakMap<FittedMesh, Model>();

export class Model {
  /** It has a group for each part. */
  readonly geometry = new BufferGeometry();
  /** For each part, an atlas that holds only its picture, if it has one. */
  readonly pictures: readonly (Atlas | undefined)[];
  readonly #mesh: FittedMesh;
  #users = 0;

  static acquire(mesh: FittedMesh): Model {
    const model = shared.get(mesh) ?? new Model(mesh);
    shared.set(mesh, model);
    model.#users++;
    return model;
  }

  private constructor(mesh: FittedMesh) {
    const { vertices, indices, parts, pictures } = mesh;
    const { geometry } = this;
    const floats = new InterleavedBuffer(vertices, VERTEX_FLOATS);
    geometry.setAttribute("position", new InterleavedBufferAttribute(floats, 3, Vertex.position));
    geometry.setAttribute("normal", new InterleavedBufferAttribute(floats, 3, Vertex.normal));
    geometry.setAttribute("uv", new InterleavedBufferAttribute(floats, 2, Vertex.uv));
    const words = new Uint32Array(vertices.buffer, vertices.byteOffset, vertices.length);
    const colors = words.filter((_, at) => at % VERTEX_FLOATS === Vertex.color);
    geometry.setAttribute("vertexColor", new BufferAttribute(new Uint8Array(colors.buffer), 4, true));
    geometry.setIndex(new BufferAttribute(indices, 1));
    for (const { first, count } of parts) geometry.addGroup(first * 3, count * 3);
    this.pictures = parts.map(({ picture }) =>
      picture === undefined ? undefined : Atlas.acquire([pictures[picture]]),
    );
    this.#mesh = mesh;
  }

  release(): void {
    if (--this.#users > 0) return;
    shared.delete(this.#mesh);
    this.geometry.dispose();
    for (const atlas of this.pictures) atlas?.release();
  }
}
