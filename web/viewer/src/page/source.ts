// An effect with its sprites' files, wherever it came from.
import type { ParticleSystem, Sprites } from "particle-runtime";
import type { Bundle } from "../messages.js";
import { spriteLookups, unusable, type Found } from "../sprites.js";

export type SpriteFile = Found<Uint8Array<ArrayBuffer>>;

export interface Source {
  /** The same for each version of one effect. */
  id: string;
  name: string;
  system: ParticleSystem;
  sprites: SpriteFile[];
  /** Sprites that the user gave afterwards. They take the place of others of their names. */
  added: SpriteFile[];
}

export function fromBundle(id: string, { name, system, sprites }: Bundle): Source {
  const files = sprites.map((found) =>
    "png" in found ? { ...found, png: Uint8Array.from(atob(found.png), (byte) => byte.charCodeAt(0)) } : found,
  );
  return { id, name, system, sprites: files, added: [] };
}

/** The last file of each name. */
export function latest(...files: SpriteFile[]): SpriteFile[] {
  return [...new Map(files.map((file) => [file.name, file])).values()];
}

export async function decodeSprites(source: Source): Promise<{ sprites: Sprites; warnings: string[] }> {
  const decode = async (file: SpriteFile): Promise<Found<ImageBitmap>> => {
    if (!("png" in file)) return file;
    try {
      return { ...file, png: await createImageBitmap(new Blob([file.png]), { colorSpaceConversion: "none" }) };
    } catch {
      const role = spriteLookups(source.system).find(({ name }) => name === file.name)?.role ?? "sprite";
      return unusable(role, file.name, "its PNG is damaged; save it again");
    }
  };
  const decoded = await Promise.all(latest(...source.sprites, ...source.added).map(decode));
  return {
    sprites: Object.fromEntries(decoded.flatMap((found) => ("png" in found ? [[found.name, found.png]] : []))),
    warnings: decoded.flatMap((found) => ("warning" in found ? found.warning : [])),
  };
}
