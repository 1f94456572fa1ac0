// Carries a system's meshes from the server to the page. Only what is drawn is sent, and never a file as it is.
import type { MeshPart } from "particle-runtime";
import type { EncodedPicture, FoundMesh } from "../../runtime/dist/mesh-files/index.js";

// The runtime does not export these to games.
export * from "../../runtime/dist/mesh-files/index.js";

/** Meshes as JSON, with their bytes in base64. */
export interface PackedMeshes {
  found: { name: string; mesh?: PackedMesh; warnings: readonly string[] }[];
  /** Each once, however many meshes show it. */
  pictures: { type: string; isOpaque: boolean; bytes: string }[];
}

interface PackedMesh {
  vertices: string;
  indices: string;
  parts: readonly MeshPart[] | undefined;
  /** Indices into the shared list, or -1. */
  pictures: number[];
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));
}

function toBase64({ buffer, byteOffset, byteLength }: ArrayBufferView): string {
  return Buffer.from(buffer, byteOffset, byteLength).toString("base64");
}

export function packMeshes(found: readonly FoundMesh[]): PackedMeshes {
  const pictures = [...new Set(found.flatMap(({ mesh }) => mesh?.pictures ?? []))].filter((picture) => !!picture);
  const pack = ({ name, mesh, warnings }: FoundMesh): PackedMeshes["found"][number] => {
    if (!mesh) return { name, warnings };
    const own = (mesh.pictures ?? []).map((picture) => pictures.indexOf(picture as EncodedPicture));
    const geometry = { vertices: toBase64(mesh.vertices), indices: toBase64(mesh.indices), parts: mesh.parts };
    return { name, mesh: { ...geometry, pictures: own }, warnings };
  };
  return { found: found.map(pack), pictures: pictures.map((own) => ({ ...own, bytes: toBase64(own.bytes) })) };
}

export function unpackMeshes(packed: PackedMeshes): FoundMesh[] {
  const pictures = packed.pictures.map((picture) => ({ ...picture, bytes: fromBase64(picture.bytes) }));
  return packed.found.map(({ name, mesh, warnings }) => {
    if (!mesh) return { name, warnings };
    const vertices = new Float32Array(fromBase64(mesh.vertices).buffer);
    const indices = new Uint32Array(fromBase64(mesh.indices).buffer);
    const own = mesh.pictures.map((index) => pictures[index] ?? null);
    return { name, mesh: { vertices, indices, parts: mesh.parts, pictures: own }, warnings };
  });
}

/** What is wrong with a mesh, as sentences. */
export function meshWarnings({
  name,
  mesh,
  warnings,
}: {
  name: string;
  mesh?: unknown;
  warnings: readonly string[];
}): string[] {
  return warnings.map(
    (warning) => `The mesh ${JSON.stringify(name)} ${mesh ? "" : "is drawn as a cube: it "}${warning}`,
  );
}
