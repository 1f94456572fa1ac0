// Turns the names of an effect's meshes into triangles.
import { warnOfMissing, warnOnce } from "./complaints.js";
import { pixelsOf, type SpritePixels, type SpriteSource } from "./sprites.js";
import { wasm } from "./wasm.js";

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

/** A mesh as it is drawn: checked, centred and scaled, with its pictures read. */
export interface FittedMesh extends MeshData<SpritePixels> {
  readonly parts: readonly MeshPart[];
  readonly pictures: readonly (SpritePixels | null)[];
}

export const VERTEX_FLOATS = 9;
/** Where each value lies in a vertex. */
export const Vertex = { position: 0, normal: 3, uv: 6, color: 8 } as const;

const builtins = new Map<string, FittedMesh>();
const fitted = new WeakMap<MeshData, FittedMesh>();

/** The core's rule for names: the file that one means, or none and the reason. A built-in mesh has neither. */
export function resolveMesh(name: string): { path?: string; problem?: string } {
  const core = wasm();
  core.sendText(name);
  const isUsable = core.call.mesh_path(core.port);
  const answer = core.receiveText();
  if (!isUsable) return { problem: answer };
  return answer ? { path: answer } : {};
}

export function meshPicture(name: string, picture: SpriteSource): SpritePixels {
  return pixelsOf(`A picture of the mesh ${JSON.stringify(name)}`, picture);
}

function meshRefusal(name: string, problem: string): Error {
  return new Error(`The mesh ${JSON.stringify(name)} ${problem}`);
}

/** The mesh that the last call answered with. */
function receiveMesh(pictures: FittedMesh["pictures"]): FittedMesh {
  const core = wasm();
  const { buffer } = core.receive();
  const vertices = new Float32Array(buffer, 0, core.integer(2) * VERTEX_FLOATS);
  const indices = new Uint32Array(buffer, vertices.byteLength, core.integer(3) * 3);
  const words = new Int32Array(buffer, vertices.byteLength + indices.byteLength);
  const parts = Array.from({ length: words.length / 3 }, (_, index) => {
    const [first, count, picture] = words.subarray(index * 3);
    return { first, count, picture: pictures[picture] ? picture : undefined };
  });
  return { vertices, indices, parts, pictures };
}

function builtin(name: string): FittedMesh | undefined {
  const core = wasm();
  core.sendText(name);
  if (!builtins.has(name) && core.call.builtin_mesh(core.port)) builtins.set(name, receiveMesh([]));
  return builtins.get(name);
}

/** Whether they are whole numbers of triangles, in order, that do not overlap. */
function areRuns(parts: readonly MeshPart[], triangles: number): boolean {
  let end = 0;
  for (const { first, count } of parts) {
    if (!Number.isInteger(first) || !Number.isInteger(count) || first < end || count < 0) return false;
    end = first + count;
  }
  return end <= triangles;
}

function bytesOf(array: ArrayBufferView): Uint8Array {
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

function fit(name: string, mesh: MeshData): FittedMesh {
  const known = fitted.get(mesh);
  if (known) return known;
  if (!(mesh.vertices instanceof Float32Array) || mesh.vertices.length % VERTEX_FLOATS !== 0) {
    throw meshRefusal(name, `needs "vertices" as a Float32Array of ${VERTEX_FLOATS} words a vertex`);
  }
  if (!(mesh.indices instanceof Uint32Array) || mesh.indices.length % 3 !== 0) {
    throw meshRefusal(name, 'needs "indices" as a Uint32Array of 3 a triangle');
  }
  const triangles = mesh.indices.length / 3;
  const { vertices, indices, parts = [{ first: 0, count: triangles }] } = mesh;
  if (!areRuns(parts, triangles)) {
    throw meshRefusal(name, `needs "parts" that are runs of its ${triangles} triangles, in order and apart`);
  }
  const pictures = (mesh.pictures ?? []).map((picture) => picture && meshPicture(name, picture));
  const words = Int32Array.from(parts.flatMap(({ first, count, picture }) => [first, count, picture ?? -1]));
  const core = wasm();
  const address = core.call.port_bytes(core.port, vertices.byteLength + indices.byteLength + words.byteLength);
  core.memory.set(bytesOf(vertices), address);
  core.memory.set(bytesOf(indices), address + vertices.byteLength);
  core.memory.set(bytesOf(words), address + vertices.byteLength + indices.byteLength);
  if (!core.call.fitted_mesh(core.port, vertices.length / VERTEX_FLOATS, triangles)) {
    throw meshRefusal(name, core.receiveText());
  }
  const result = receiveMesh(pictures);
  fitted.set(mesh, result);
  return result;
}

/** What is supplied under any name that means the same file. A name that means none can be supplied as it is spelt. */
export function suppliedMesh<Source>(name: string, supplied: Meshes<Source>): Source | undefined {
  if (Object.hasOwn(supplied, name)) return supplied[name];
  const { path } = resolveMesh(name);
  return Object.entries(supplied).find(([key]) => path !== undefined && resolveMesh(key).path === path)?.[1];
}

/** The meshes whose loader has said why they are missing, so that a player need not. */
const explained = new Set<string>();

/** `cause` is worded to follow the mesh's name. */
export function warnOfUnreadMesh(name: string, cause: string): void {
  explained.add(name);
  warnOnce(`the mesh ${JSON.stringify(name)} is drawn as a cube: it ${cause}`);
}

export function warnOfMissingMesh(name: string): void {
  if (explained.has(name)) return;
  warnOfMissing("mesh", name, "meshes", "it is drawn as a cube", resolveMesh(name).problem);
}

/** The built-in mesh of this name, or else the one that `find` gives, or else a cube. */
export function namedMesh(
  name: string,
  find: (name: string) => MeshData | undefined,
  onMissing: (name: string) => void,
): FittedMesh {
  const own = builtin(name);
  if (own) return own;
  const given = find(name);
  if (given) return fit(name, given);
  onMissing(name);
  return namedMesh("cube", find, onMissing);
}
