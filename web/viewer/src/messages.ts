// What the server tells the page.
import type { ParticleSystem } from "particle-runtime";

/** An effect with all that it needs. The page gets no file in any other way. */
export interface Bundle {
  name: string;
  system: ParticleSystem;
  /** Each sprite's name, and its PNG in base64. */
  sprites: [name: string, png: string][];
  warnings: string[];
}

export interface Status {
  /** The watched file's name. */
  file: string;
  /** Why the latest version cannot be played. */
  error?: string;
  /** What `render` last streamed. */
  render?: { png: string; operations: number | undefined };
}
