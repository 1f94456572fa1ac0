// Reads a system and its sprites from disk. A system may come from anyone, so it gets only PNGs that are really inside
// its folder.
import { existsSync, realpathSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import type { ParticleSystem } from "particle-runtime";
import { inFile } from "./faults/fault.js";
import { readSystem } from "./faults/index.js";
import { messageOf, readOrdinary } from "./files.js";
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

function readInside(folder: string, path: string): Buffer | undefined {
  if (!existsSync(join(folder, path))) return undefined;
  let real: string;
  let inside: string;
  try {
    real = realpathSync(join(folder, path));
    inside = relative(realpathSync(folder), real);
  } catch (error) {
    // A system error's message holds a path, which an exported page should not.
    throw new Error("cannot be read", { cause: error });
  }
  if (isAbsolute(inside) || inside.split(sep).includes("..")) {
    throw new Error("links out of the system's folder; copy it in instead");
  }
  return readOrdinary(real);
}

export function bundle(name: string, system: ParticleSystem, folder: string): Bundle {
  const sprites = gatherSprites(spriteLookups(system), (path) => readInside(folder, path)).map((found) =>
    "png" in found ? { ...found, png: Buffer.from(found.png).toString("base64") } : found,
  );
  return { name, system, sprites };
}
