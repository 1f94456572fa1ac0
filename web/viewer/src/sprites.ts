// Finds a system's sprites and erosion maps, for both the server and the page.
import { namedPictures, ParticleSimulator, spritePaths, type ParticleSystem } from "particle-runtime";
import { LARGEST_FILE } from "./faults/index.js";
import { readPng } from "./png.js";

/** For all of an effect's sprites together, as in the previews. */
const PIXEL_BUDGET = 3 * 4096 * 4096;
const OVER_BUDGET = "takes the effect's sprites past their limit in all; scale some down";

type Role = "sprite" | "erosion map";

/** Where one sprite's file may be. */
export interface SpriteLookup {
  name: string;
  /** What messages call it. */
  role: Role;
  /** Relative to the system's folder, with `/` between their parts, best first. */
  paths: string[];
  /** Why it has no paths, as a sentence that names it. */
  refusal?: string;
  /** Whether a built-in sprite serves if there is no file. */
  isBuiltin: boolean;
}

/** Each sprite that the system names, with its files by the rule that games follow. */
export function spriteLookups(system: ParticleSystem): SpriteLookup[] {
  const notBuiltin = new Set<string>();
  new ParticleSimulator(system).sprites({}, (name) => notBuiltin.add(name));
  return namedPictures(system).map(({ name, isSprite }) => {
    const role = isSprite ? "sprite" : "erosion map";
    const isBuiltin = !notBuiltin.has(name);
    try {
      return { name, role, paths: spritePaths(name), isBuiltin };
    } catch (error) {
      return { name, role, paths: [], refusal: (error as Error).message.replace("sprite", role), isBuiltin };
    }
  });
}

/** What became of a sprite's name: its PNG, or a warning. */
export type Found<Png> = { name: string; png: Png } | { name: string; warning: string };

export function unusable(role: Role, name: string, reason: string): Found<never> {
  return { name, warning: `The ${role} ${JSON.stringify(name)} is not used: ${reason}` };
}

/** Gives a file's bytes, or undefined if there is none. What it throws can follow the file's name. */
export type ReadFile = (path: string) => Uint8Array | undefined;

/** Reads each sprite that has a file, and warns of each that cannot be had. */
export function gatherSprites(lookups: SpriteLookup[], read: ReadFile): Found<Uint8Array<ArrayBuffer>>[] {
  let pixels = 0;
  let bytes = 0;
  const checkBudget = (): void => {
    if (pixels > PIXEL_BUDGET || bytes > LARGEST_FILE) throw new Error(OVER_BUDGET);
  };
  return lookups.flatMap<Found<Uint8Array<ArrayBuffer>>>(({ name, role, paths, refusal, isBuiltin }) => {
    if (refusal) return { name, warning: refusal };
    for (const path of paths) {
      try {
        // Once it is spent, only a built-in's file is still looked for, since it may have none.
        if (!isBuiltin) checkBudget();
        const file = read(path);
        if (!file) continue;
        const png = readPng(file);
        pixels += png.pixels;
        bytes += png.bytes.length;
        checkBudget();
        return { name, png: png.bytes };
      } catch (error) {
        return unusable(role, name, `${JSON.stringify(path)} ${(error as Error).message}`);
      }
    }
    if (isBuiltin) return [];
    return unusable(
      role,
      name,
      `there is no file ${JSON.stringify(paths[0])}; put a PNG there, or drop one on the page`,
    );
  });
}
