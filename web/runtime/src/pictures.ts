// The fields of a system that name a picture.
import { warnOfMissing } from "./complaints.js";
import { resolve } from "./sprites.js";
import type { ParticleSystem } from "./system.js";

/** A picture that a system names, and that a file beside it may hold. */
export interface NamedPicture {
  readonly name: string;
  /** Whether particles, trails, strips or beams show it. */
  readonly isSprite: boolean;
  /** Whether erosion follows it. */
  readonly isMap: boolean;
}

/** Those of the `used` names that a field gives. The rest are built-ins that it implies, such as the default map. */
export function picturesAmong(used: readonly string[], { emitters = [] }: ParticleSystem): NamedPicture[] {
  const sprites = new Set(emitters.flatMap(({ particle }) => [particle?.sprite, particle?.trailSprite]));
  const maps = new Set(emitters.map(({ material }) => material?.erodeMap));
  return used
    .map((name) => ({ name, isSprite: sprites.has(name), isMap: maps.has(name) }))
    .filter(({ isSprite, isMap }) => isSprite || isMap);
}

export function warnOfMissingPicture(name: string, pictures: readonly NamedPicture[]): void {
  const { isSprite = true, isMap = false } = pictures.find((picture) => picture.name === name) ?? {};
  const { problem } = resolve(name);
  if (isSprite) warnOfMissing("sprite", name, "sprites", "it is drawn as a disc", problem);
  if (isMap) warnOfMissing("erosion map", name, "sprites", "the erosion has no pattern", problem);
}
