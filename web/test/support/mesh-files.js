// Mesh files for tests, and effects that show them.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { burst, colors, effect, emitter, in3d, size } from "./effects.js";
import { toPng } from "./pictures.js";
import { ROOT } from "./tools.js";

const BLENDER = join(ROOT, "crates/particle-mesh/tests/blender");

/** Blender's exports by their paths, within `folder`. */
export const blenderFiles = (folder = "") =>
  Object.fromEntries(readdirSync(BLENDER).map((name) => [folder + name, readFileSync(join(BLENDER, name))]));

/** One still, unlit particle of each mesh, in the middle of the field. */
export function showing(...meshes) {
  const still = { ...burst(1), speed: 0, material: { lit: 0 } };
  const particle = { ...size(15), ...colors("#ffffff") };
  return in3d(effect(meshes.map((mesh) => emitter({ ...still, name: mesh, particle: { ...particle, mesh } }))));
}

export const SQUARE = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n";

/** A square of one colour, as `PATH.obj`, `PATH.mtl` and `PATH.png`. */
export function square(path, rgb) {
  const name = path.split("/").at(-1);
  return {
    [`${path}.obj`]: `mtllib ${name}.mtl\nusemtl paint\n${SQUARE}`,
    [`${path}.mtl`]: `newmtl paint\nmap_Kd ${name}.png\n`,
    [`${path}.png`]: toPng({ width: 1, height: 1, data: [...rgb, 255] }),
  };
}
