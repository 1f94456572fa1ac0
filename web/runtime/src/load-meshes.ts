// Loads the mesh files that a system names.
import { warnOnce } from "./complaints.js";
import { Effect } from "./effect.js";
import type { FetchFile } from "./mesh-files/download.js";
import type { FoundMesh } from "./mesh-files/read.js";
import { resolveMesh, warnOfUnreadMesh, type Meshes } from "./meshes.js";
import type { SpriteSource } from "./sprites.js";
import type { SystemInput } from "./system-input.js";
import type { ParticleSystem } from "./system.js";

/** The meshes that a system's particles use, less the built-in ones, for a loader of your own. */
export function namedMeshes(system: SystemInput): string[] {
  return Effect.of(system as ParticleSystem).meshes.filter((name) => {
    const { path, problem } = resolveMesh(name);
    return path ?? problem;
  });
}

async function find(names: string[], fetchFile: FetchFile): Promise<FoundMesh<SpriteSource>[]> {
  try {
    const { decodeMeshes, download, readMeshes } = await import("./mesh-files/index.js");
    return await decodeMeshes(await readMeshes(names, (request) => download(fetchFile, request)));
  } catch (error) {
    return names.map((name) => ({ name, warnings: [`cannot be read, since the reader failed (${error})`] }));
  }
}

/**
 * Reads a system's OBJ and glTF files, and the files that they refer to. `fetchFile` is given each path, with `/`
 * between its parts and not escaped. A mesh that cannot be had gets a warning and is left out, so it is drawn as a
 * cube.
 */
export async function loadMeshes(system: SystemInput, fetchFile: FetchFile): Promise<Meshes> {
  const names = namedMeshes(system).filter((name) => resolveMesh(name).path);
  const found = names.length > 0 ? await find(names, fetchFile) : [];
  for (const { name, mesh, warnings } of found) {
    if (mesh) for (const warning of warnings) warnOnce(`the mesh ${JSON.stringify(name)} ${warning}`);
    else warnOfUnreadMesh(name, warnings[0]);
  }
  return Object.fromEntries(found.flatMap(({ name, mesh }) => (mesh ? [[name, mesh]] : [])));
}
