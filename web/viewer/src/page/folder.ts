// Finds effects, sprites and meshes among the files that the user picked.
import { namedMeshes, type ParticleSystem } from "particle-runtime";
import { decode, LARGEST_FILE, readSystem } from "../faults/index.js";
import { readMeshes, type FoundMesh } from "../meshes.js";
import { gatherSprites, spriteLookups, type SpriteLookup } from "../sprites.js";
import type { Picked } from "./pick.js";
import type { Source, SpriteFile } from "./source.js";

/** Enough of a file to tell a system from a log, a config or an atlas. */
const HEAD_BYTES = 64 << 10;

/** Which of the picked files stands for a path that is relative to the system's folder. */
type Match = (path: string) => string | undefined;

const depthOf = (path: string): number => path.split("/").length;
const isUsualName = (path: string): boolean => /(^|\/)system\.json$/i.test(path);

export const isPng = (path: string): boolean => /\.png$/i.test(path);
export const isMesh = (path: string): boolean => /\.(obj|glb|gltf)$/i.test(path);

/** Compares whole parts of paths, and `.png` in any case. */
function endsWith(path: string, end: string): boolean {
  const plain = (text: string): string => `/${text.replace(/\.png$/i, ".png")}`;
  return plain(path).endsWith(plain(end));
}

/** The shallowest first, and of those a `system.json`. */
function bestFirst(paths: Iterable<string>): string[] {
  const rank = (path: string): number => 2 * depthOf(path) - Number(isUsualName(path));
  return [...paths].toSorted((a, b) => rank(a) - rank(b) || a.localeCompare(b));
}

/** By default, one byte past the limit, which is enough to be refused. */
async function bytesOf(picked: Picked, path: string, length = LARGEST_FILE + 1): Promise<Uint8Array> {
  try {
    return new Uint8Array(await (picked.get(path) as File).slice(0, length).arrayBuffer());
  } catch (error) {
    throw new Error(`${path}: cannot be read; if it has changed since it was picked, pick it again`, { cause: error });
  }
}

/** The paths of the files that are meant as systems, though they may be broken, best first. */
export async function findSystems(picked: Picked): Promise<string[]> {
  const systems: string[] = [];
  for (const path of bestFirst(picked.keys())) {
    // macOS leaves a "._" file beside each real one on shared drives.
    if (!/\.json$/i.test(path) || /(^|\/)\._/.test(path)) continue;
    const head = await bytesOf(picked, path, HEAD_BYTES).then(decode, () => "");
    if (isUsualName(path) || /"emitters"\s*:/.test(head)) systems.push(path);
  }
  return systems;
}

async function readSprites(picked: Picked, lookups: SpriteLookup[], match: Match): Promise<SpriteFile[]> {
  const files = new Map<string, Uint8Array>();
  for (const path of lookups.flatMap(({ paths }) => paths)) {
    const matched = match(path);
    if (matched !== undefined) files.set(path, await bytesOf(picked, matched));
  }
  return gatherSprites(lookups, (path) => files.get(path));
}

/** Each mesh that the system names, and whether its own file is among those picked. */
async function readPickedMeshes(picked: Picked, system: ParticleSystem, match: Match): Promise<[FoundMesh, boolean][]> {
  const names = namedMeshes(system);
  const present = new Set<string>();
  if (names.length === 0) return [];
  const found = await readMeshes(names, async ({ path, mostBytes, name }) => {
    const file = picked.get(match(path) ?? "");
    if (!file) return "missing";
    present.add(name);
    if (file.size > mostBytes) return "too large";
    const bytes = await file.arrayBuffer().catch(() => undefined);
    return bytes
      ? new Uint8Array(bytes)
      : { refusal: "cannot be read; if it has changed since it was picked, pick it again" };
  });
  return found.map((mesh) => [mesh, present.has(mesh.name)]);
}

let opened = 0;

/** A file is where a game would look for it, or else is a loose one, whose folder the browser does not say. */
export async function openPicked(picked: Picked, path: string): Promise<Source> {
  const system = readSystem(path, await bytesOf(picked, path));
  const folder = path.slice(0, path.lastIndexOf("/") + 1);
  const loose = [...picked.keys()].filter((own) => !own.includes("/"));
  const match: Match = (wanted) =>
    picked.has(folder + wanted) ? folder + wanted : loose.find((own) => endsWith(wanted, own));
  const sprites = await readSprites(picked, spriteLookups(system), match);
  const meshes = (await readPickedMeshes(picked, system, match)).map(([mesh]) => mesh);
  return { id: `opened ${++opened}`, name: path, system, sprites, added: [], meshes, addedMeshes: [] };
}

/** For files that came without the system, so that only the ends of their paths can be compared. */
function byEnds(picked: Picked): Match {
  const paths = bestFirst(picked.keys());
  return (wanted) => paths.find((own) => endsWith(own, wanted)) ?? paths.findLast((own) => endsWith(wanted, own));
}

/** The system's meshes among files that came without it. */
export async function matchMeshes(picked: Picked, system: ParticleSystem): Promise<FoundMesh[]> {
  const found = await readPickedMeshes(picked, system, byEnds(picked));
  return found.flatMap(([mesh, isPresent]) => (isPresent ? mesh : []));
}

/** The same for its sprites. */
export function matchSprites(picked: Picked, system: ParticleSystem): Promise<SpriteFile[]> {
  const match = byEnds(picked);
  const lookups = spriteLookups(system).filter((lookup) => lookup.paths.some(match));
  return readSprites(picked, lookups, match);
}
