// An effect's material table as a texture, a row to a material.
import { DataTexture, FloatType, RGBAFormat } from "three";
import { Material, MATERIAL_FLOATS } from "../draw-list.js";
import { lastLevel } from "./atlas.js";

/** After the material's own floats come its map's left, top, width and height in the atlas, and its last level. */
const ROW_FLOATS = MATERIAL_FLOATS + 8;

/** `places` is the atlas's. */
export function materialTexture(materials: Float32Array, places: Uint32Array): DataTexture {
  const rows = materials.length / MATERIAL_FLOATS;
  const floats = new Float32Array(rows * ROW_FLOATS);
  for (let row = 0; row < rows; row++) {
    const material = materials.subarray(row * MATERIAL_FLOATS, (row + 1) * MATERIAL_FLOATS);
    floats.set(material, row * ROW_FLOATS);
    const map = material[Material.map];
    if (map < 0 || places[map * 2 + 1] === 0) continue;
    const [left, top, width, height] = new Uint16Array(places.buffer, map * 8, 4);
    floats.set([left, top, width, height, lastLevel(width, height)], row * ROW_FLOATS + MATERIAL_FLOATS);
  }
  const texture = new DataTexture(floats, ROW_FLOATS / 4, rows, RGBAFormat, FloatType);
  texture.needsUpdate = true;
  return texture;
}
