// An effect with its sprites' files and its meshes, wherever it came from.
import type { Meshes, ParticleSystem, Sprites } from "particle-runtime";
import { decodeMeshes, fromBase64, meshWarnings, unpackMeshes, type FoundMesh } from "../meshes.js";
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
  meshes: FoundMesh[];
  addedMeshes: FoundMesh[];
}

/** What a player is given. */
export interface Assets {
  sprites: Sprites;
  meshes: Meshes;
}

export function fromBundle(id: string, { name, system, sprites, meshes }: Bundle): Source {
  const files = sprites.map((found) => ("png" in found ? { ...found, png: fromBase64(found.png) } : found));
  return { id, name, system, sprites: files, added: [], meshes: meshes ? unpackMeshes(meshes) : [], addedMeshes: [] };
}

/** The last file of each name. */
export function latest<Named extends { name: string }>(...files: Named[]): Named[] {
  return [...new Map(files.map((file) => [file.name, file])).values()];
}

export async function decodeAssets(source: Source): Promise<{ assets: Assets; warnings: string[] }> {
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
  const meshes = await decodeMeshes(latest(...source.meshes, ...source.addedMeshes));
  return {
    assets: {
      sprites: Object.fromEntries(decoded.flatMap((found) => ("png" in found ? [[found.name, found.png]] : []))),
      meshes: Object.fromEntries(meshes.flatMap(({ name, mesh }) => (mesh ? [[name, mesh]] : []))),
    },
    warnings: [
      ...decoded.flatMap((found) => ("warning" in found ? found.warning : [])),
      ...meshes.flatMap(meshWarnings),
    ],
  };
}
