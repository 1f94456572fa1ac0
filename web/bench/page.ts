// Opens the half of a benchmark that runs in the browser.
import { join } from "node:path";
import { build } from "esbuild";
import { openGame } from "../test/support/browser.js";
import { folderWith, WEB } from "../test/support/tools.js";

/** The page can import it as `/NAME.js`. */
export async function openBench(name: string, flags: string[] = []): ReturnType<typeof openGame> {
  const outdir: string = folderWith();
  const entryPoints = [join(WEB, `bench/${name}.ts`)];
  await build({ entryPoints, outdir, bundle: true, format: "esm", packages: "external" });
  const opened = await openGame({ bare: true, flags });
  opened.serve(outdir);
  return opened;
}
