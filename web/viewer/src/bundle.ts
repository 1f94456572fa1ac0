// Reads a system, its sprites and its meshes from disk. A system may come from anyone, so it gets only pictures and
// triangles, from files that are really inside its folder.
import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { namedMeshes, type ParticleSystem } from "particle-runtime";
import { inFile } from "./faults/fault.js";
import { readSystem } from "./faults/index.js";
import { messageOf, readOrdinary } from "./files.js";
import { packMeshes, readMeshesSync, type Answer, type FileRequest } from "./meshes.js";
import type { Bundle } from "./messages.js";
import { gatherSprites, spriteLookups } from "./sprites.js";

export function openSystem(path: string): ParticleSystem {
  let bytes: Buffer;
  try {
    bytes = readOrdinary(path);
  } catch (error) {
    throw new Error(inFile(path, { pointer: "", message: messageOf(error) }, "unreadable"), { cause: error });
  }
  return readSystem(path, bytes);
}

/** The file's path with its links followed, which must be within the folder. `words` name the folder. */
function confined(file: string, folder: string, words = "the system's folder"): string {
  let real: string;
  let inside: string;
  try {
    real = realpathSync(file);
    inside = relative(realpathSync(folder), real);
  } catch (error) {
    // A system error's message holds a path, which an exported page should not.
    throw new Error("cannot be read", { cause: error });
  }
  if (isAbsolute(inside) || inside.split(sep).includes("..")) {
    throw new Error(`links out of ${words}; copy it in instead`);
  }
  return real;
}

function readInside(folder: string, path: string): Buffer | undefined {
  const file = join(folder, path);
  return existsSync(file) ? readOrdinary(confined(file, folder)) : undefined;
}

function readForMesh(folder: string, { path, mostBytes, mesh }: FileRequest): Answer {
  const file = join(folder, path);
  if (!existsSync(file)) return "missing";
  const real = confined(file, folder);
  if (path !== mesh) confined(file, join(folder, dirname(mesh)), "the mesh's folder");
  return (statSync(real, { throwIfNoEntry: false })?.size ?? 0) > mostBytes ? "too large" : readOrdinary(real);
}

/** `onMeshFile` hears of each file that a mesh needs, before it is read. */
export function bundle(
  name: string,
  system: ParticleSystem,
  folder: string,
  onMeshFile?: (file: string) => void,
): Bundle {
  const sprites = gatherSprites(spriteLookups(system), (path) => readInside(folder, path)).map((found) =>
    "png" in found ? { ...found, png: Buffer.from(found.png).toString("base64") } : found,
  );
  const meshNames = namedMeshes(system);
  if (meshNames.length === 0) return { name, system, sprites };
  const meshes = readMeshesSync(meshNames, (request) => {
    onMeshFile?.(join(folder, request.path));
    return readForMesh(folder, request);
  });
  return { name, system, sprites, meshes: packMeshes(meshes) };
}
