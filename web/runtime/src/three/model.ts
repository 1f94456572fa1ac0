// A mesh on the GPU, which every player that draws it shares.
import { BufferAttribute, InstancedBufferGeometry, InterleavedBuffer, InterleavedBufferAttribute } from "three";
import { meshId } from "../gpu/assets.js";
import { Vertex, VERTEX_FLOATS, type FittedMesh } from "../meshes.js";

const models = new Map<number, { geometry: InstancedBufferGeometry; users: number }>();

/** Each vertex has its part's picture, or -1, so that all the parts take one draw. One that parts share is copied. */
function geometryOf({ vertices, indices, parts }: FittedMesh): InstancedBufferGeometry {
  const sources: number[] = [];
  const pictures: number[] = [];
  const corners: number[] = [];
  for (const { first, count, picture = -1 } of parts) {
    const added = new Map<number, number>();
    for (const source of indices.subarray(first * 3, (first + count) * 3)) {
      if (!added.has(source)) {
        added.set(source, sources.length);
        sources.push(source);
        pictures.push(picture);
      }
      corners.push(added.get(source) as number);
    }
  }
  // As words, since a colour's bytes may be a NaN.
  const given = new Uint32Array(vertices.buffer, vertices.byteOffset, vertices.length);
  const words = new Uint32Array(sources.length * VERTEX_FLOATS);
  for (const [index, source] of sources.entries()) {
    words.set(given.subarray(source * VERTEX_FLOATS, (source + 1) * VERTEX_FLOATS), index * VERTEX_FLOATS);
  }
  const colors = words.filter((_, at) => at % VERTEX_FLOATS === Vertex.color);
  const floats = new InterleavedBuffer(new Float32Array(words.buffer), VERTEX_FLOATS);

  const geometry = new InstancedBufferGeometry();
  geometry.setAttribute("position", new InterleavedBufferAttribute(floats, 3, Vertex.position));
  geometry.setAttribute("normal", new InterleavedBufferAttribute(floats, 3, Vertex.normal));
  geometry.setAttribute("uv", new InterleavedBufferAttribute(floats, 2, Vertex.uv));
  geometry.setAttribute("partColor", new BufferAttribute(new Uint8Array(colors.buffer), 4, true));
  geometry.setAttribute("partPicture", new BufferAttribute(Float32Array.from(pictures), 1));
  geometry.setIndex(new BufferAttribute(Uint32Array.from(corners), 1));
  geometry.instanceCount = 0;
  return geometry;
}

export function acquireModel(mesh: FittedMesh): void {
  const model = models.get(meshId(mesh)) ?? { geometry: geometryOf(mesh), users: 0 };
  model.users++;
  models.set(meshId(mesh), model);
}

export function releaseModel(mesh: FittedMesh): void {
  const model = models.get(meshId(mesh));
  if (!model || --model.users > 0) return;
  models.delete(meshId(mesh));
  model.geometry.dispose();
}

/** By `meshId`. Undefined once no player holds it. */
export function modelGeometry(id: number): InstancedBufferGeometry | undefined {
  return models.get(id)?.geometry;
}
