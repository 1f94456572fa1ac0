// An effect's material table as a texture, a row to a material.
import { DataTexture, FloatType, RGBAFormat } from "three";
import { Material, MATERIAL_FLOATS } from "../draw-list.js";
import { lastLevel } from "./atlas.js";

/** After the material's own floats come its map's left, top, width and height in the atlas, and its last level. */
export const ROW_FLOATS = MATERIAL_FLOATS + 8;

/** Writes the material at `from` as a row at `to`. `places` is the atlas's. */
export function writeMaterial(
  materials: Float32Array,
  from: number,
  places: Uint32Array,
  rows: Float32Array,
  to: number,
): void {
  for (let index = 0; index < MATERIAL_FLOATS; index++) rows[to + index] = materials[from + index];
  const map = materials[from + Material.map];
  const corner = map < 0 ? 0 : places[map * 2];
  const size = map < 0 ? 0 : places[map * 2 + 1];
  const at = to + MATERIAL_FLOATS;
  rows[at] = corner & 0xffff;
  rows[at + 1] = corner >>> 16;
  rows[at + 2] = size & 0xffff;
  rows[at + 3] = size >>> 16;
  rows[at + 4] = size === 0 ? 0 : lastLevel(size & 0xffff, size >>> 16);
}

/** Whether any of the materials is lit or has a fresnel. */
export function needNormals(materials: Float32Array): boolean {
  for (let at = 0; at < materials.length; at += MATERIAL_FLOATS) {
    if (materials[at + Material.lit] > 0 || materials[at + Material.fresnel] > 0) return true;
  }
  return false;
}

export function materialTexture(materials: Float32Array, places: Uint32Array): DataTexture {
  const rows = materials.length / MATERIAL_FLOATS;
  const floats = new Float32Array(rows * ROW_FLOATS);
  for (let row = 0; row < rows; row++)
    writeMaterial(materials, row * MATERIAL_FLOATS, places, floats, row * ROW_FLOATS);
  const texture = new DataTexture(floats, ROW_FLOATS / 4, rows, RGBAFormat, FloatType);
  texture.needsUpdate = true;
  return texture;
}

/** Uploads the table again if a binding has changed it. No binding changes a map. */
export function updateMaterials(texture: DataTexture, materials: Float32Array): void {
  const rows = texture.image.data as Float32Array;
  let hasChanged = false;
  for (let row = 0; row < texture.image.height; row++) {
    for (let index = 0; index < MATERIAL_FLOATS; index++) {
      const value = materials[row * MATERIAL_FLOATS + index];
      hasChanged ||= rows[row * ROW_FLOATS + index] !== value;
      rows[row * ROW_FLOATS + index] = value;
    }
  }
  if (hasChanged) texture.needsUpdate = true;
}
