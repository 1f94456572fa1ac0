// What the server tells the page.
import type { ParticleSystem } from "particle-runtime";
import type { PackedMeshes } from "./meshes.js";
import type { Found } from "./sprites.js";

/** An effect with all that it needs. The page gets no file from the server in any other way. */
export interface Bundle {
  name: string;
  system: ParticleSystem;
  /** Their PNGs are in base64. */
  sprites: Found<string>[];
  /** It is left out if the system names no mesh file. */
  meshes?: PackedMeshes;
}

export interface Status {
  /** The watched file's name. */
  file: string;
  /** Differs between two watched files of one name, and gives away no path. */
  fileId: string;
  /** Changes with each save or stream, even one that leaves the effect as it was. */
  revision?: string;
  /** Why the latest version cannot be played. */
  error?: string;
  /** Why streams were dropped, since the last that was taken. */
  dropped?: string;
  /** What `render` last streamed. */
  render?: { png: string; operations: number | undefined };
}
