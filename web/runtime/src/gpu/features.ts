// What a shader holds, so that a plain effect pays for no more than it uses.
import { Material, MATERIAL_FLOATS } from "../draw-list.js";
import type { Effect } from "../effect.js";

export interface Features {
  readonly materials: boolean;
  /** Whether anything is lit or has a fresnel. */
  readonly normals: boolean;
  readonly soft: boolean;
  readonly mesh: boolean;
}

export const PLAIN: Features = { materials: false, normals: false, soft: false, mesh: false };

function needsNormals({ materials, boundFields }: Effect): boolean {
  if (!materials) return false;
  for (let at = 0; at < materials.length; at += MATERIAL_FLOATS) {
    if (materials[at + Material.lit] > 0 || materials[at + Material.fresnel] > 0) return true;
  }
  return boundFields.includes("/material/lit") || boundFields.includes("/material/fresnel");
}

export function quadFeatures(effect: Effect, soft: boolean): Features {
  return { materials: effect.materials !== undefined, normals: needsNormals(effect), soft, mesh: false };
}

/** The fields of table.wgsl's `Surface` that must pass from the vertex stage to the fragment stage. */
export function varyingsOf({ materials, normals, soft }: Features): string[] {
  return [
    ["tint", "uv", "cell", "next_cell", "style"],
    materials ? ["scrolls", "map", "scalars"] : [],
    normals || soft ? ["place"] : [],
    normals ? ["right", "up"] : [],
  ].flat();
}

/** Whether a field differs from one corner of a face to another. */
export function isInterpolated(field: string, { mesh }: Features): boolean {
  return field === "tint" || field === "uv" || field === "place" || (field === "right" && mesh);
}

/** The switches that table.wgsl asks its host for, by name. */
export function switchesOf({ materials, normals, mesh }: Features): [string, boolean][] {
  return Object.entries({ has_materials: materials, has_normals: normals, is_mesh: mesh });
}
