// Gathers a system's sprites. A system may come from anyone, so it gets only PNGs that are really inside its folder.
import { existsSync, realpathSync } from "node:fs";
import { basename, isAbsolute, join, relative, sep } from "node:path";
import { parseSystem, ParticleSimulator, type ParticleSystem } from "particle-runtime";
import { LARGEST_FILE, messageOf, readOrdinary } from "./files.js";
import type { Bundle } from "./messages.js";
import { readPng, type Png } from "./png.js";

/** For all of an effect's sprites together, as in the previews. */
const PIXEL_BUDGET = 3 * 4096 * 4096;

export function readSystem(path: string): ParticleSystem {
  let bytes: Buffer;
  try {
    bytes = readOrdinary(path);
  } catch (error) {
    throw new Error(`${basename(path)} ${messageOf(error)}`, { cause: error });
  }
  try {
    return parseSystem(bytes);
  } catch (error) {
    throw new Error(`${basename(path)}: ${messageOf(error)}`, { cause: error });
  }
}

function spriteNames(system: ParticleSystem): string[] {
  return [...new Set(system.emitters.map((emitter) => emitter.particle?.sprite ?? ""))].filter((name) => name.trim());
}

function leavesFolder(path: string): boolean {
  return isAbsolute(path) || path.split(sep).includes("..");
}

/** Where a sprite may be, best first. */
function candidates(name: string, folder: string): string[] {
  if (leavesFolder(name.replaceAll("/", sep))) return [];
  return (/\.png$/i.test(name) ? [name] : [`${name}.png`, name]).map((file) => join(folder, file));
}

/** The files whose changes would change the bundle. */
export function spritePaths(system: ParticleSystem, folder: string): string[] {
  return spriteNames(system).flatMap((name) => candidates(name, folder));
}

/** Undefined if the built-in sprite of this name serves. */
function readSprite(name: string, folder: string, isBuiltin: boolean): Png | undefined {
  const paths = candidates(name, folder);
  if (paths.length === 0) throw new Error("is outside the system's folder");
  const path = paths.slice(0, isBuiltin ? 1 : 2).find(existsSync);
  if (path === undefined && isBuiltin) return undefined;
  if (path === undefined) throw new Error("has no PNG beside the system");
  const real = realpathSync(path);
  if (leavesFolder(relative(realpathSync(folder), real))) throw new Error("links out of the system's folder");
  return readPng(readOrdinary(real));
}

export function bundle(name: string, system: ParticleSystem, folder: string): Bundle {
  const result: Bundle = { name, system, sprites: [], warnings: [] };
  const notBuiltIn = new Set<string>();
  new ParticleSimulator(system).sprites({}, (sprite) => notBuiltIn.add(sprite));
  let [pixels, bytes] = [0, 0];
  for (const sprite of spriteNames(system)) {
    try {
      if (pixels > PIXEL_BUDGET || bytes > LARGEST_FILE) throw new Error("comes after too many large sprites");
      const png = readSprite(sprite, folder, !notBuiltIn.has(sprite));
      if (!png) continue;
      [pixels, bytes] = [pixels + png.pixels, bytes + png.bytes.length];
      if (pixels > PIXEL_BUDGET || bytes > LARGEST_FILE) throw new Error("takes the effect's sprites over their limit");
      result.sprites.push([sprite, png.bytes.toString("base64")]);
    } catch (error) {
      // A system error's message holds a path, which an exported page should not.
      const reason = (error as NodeJS.ErrnoException).code ? "cannot be read" : messageOf(error);
      result.warnings.push(`The sprite ${JSON.stringify(sprite)} ${reason}, so it is not used.`);
    }
  }
  return result;
}
