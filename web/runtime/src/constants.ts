// The core's figures that a renderer needs.
import { wasm } from "./wasm.js";

interface Constants {
  /** In all of a play's meshes at once. */
  readonly mostTriangles: number;
  /** The previews' light, in linear light: the sky's, the ground's, the direction of the sun, and the sun's. */
  readonly daylight: Float32Array;
}

let known: Constants | undefined;

export function constants(): Constants {
  if (known) return known;
  const core = wasm();
  core.call.draw_constants(core.port);
  return (known = { mostTriangles: core.slots[0], daylight: Float32Array.from(core.slots.subarray(1, 13)) });
}
