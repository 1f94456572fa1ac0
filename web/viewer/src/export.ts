import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { bundle, openSystem } from "./bundle.js";
import { fingerprint, messageOf } from "./files.js";
import { html } from "./html.js";
import { meshWarnings } from "./meshes.js";

/** Writes one page that holds the viewer, the effect, its sprites and its meshes. Returns the warnings. */
export function exportPage(input: string, output: string): string[] {
  const effect = bundle(basename(input), openSystem(input), dirname(input));
  if (fingerprint(output) === fingerprint(input)) throw new Error(`${output} is the input; export to another file`);
  if (!/\.html?$/i.test(output)) throw new Error(`--export writes a page, so its name must end in .html: ${output}`);
  const temporary = `${output}.${process.pid}.tmp`;
  try {
    mkdirSync(dirname(output), { recursive: true });
    try {
      writeFileSync(temporary, html(effect), { flag: "wx", flush: true });
      renameSync(temporary, output);
    } finally {
      rmSync(temporary, { force: true });
    }
  } catch (error) {
    throw new Error(`cannot write ${output}: ${messageOf(error)}`, { cause: error });
  }
  const ofSprites = effect.sprites.flatMap((found) => ("warning" in found ? found.warning : []));
  return [...ofSprites, ...(effect.meshes?.found ?? []).flatMap(meshWarnings)];
}
