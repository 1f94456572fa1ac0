// Makes a built package self-contained, so that installing it asks no registry for particle-runtime.
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Copies the built runtime into `dist`, which has no subfolders, and points its code and its types at the copy. */
export function embedRuntime(runtimeDist: string, dist: string): void {
  for (const name of readdirSync(dist)) {
    const file = join(dist, name);
    const source = readFileSync(file, "utf8");
    writeFileSync(file, source.replaceAll(/"particle-runtime(\/\w+)?"/g, '"./runtime$1/index.js"'));
  }
  cpSync(runtimeDist, join(dist, "runtime"), { recursive: true });
}
