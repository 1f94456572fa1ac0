// Each player's cost for a frame in Chromium, on a 512×512 canvas, against what games draw by hand.
import { join } from "node:path";
import { build } from "esbuild";
import { openGame } from "../test/support/browser.js";
import { folderWith, WEB } from "../test/support/tools.js";
import { report, type Results } from "./race.js";

const outdir: string = folderWith();
await build({
  entryPoints: [join(WEB, "bench/players-page.ts")],
  outdir,
  bundle: true,
  format: "esm",
  packages: "external",
});
const { page, serve, close } = await openGame();
serve(outdir);
for (const count of [500, 10_000]) {
  const script = `import("/players-page.js").then((bench) => bench.measure(${count}))`;
  report(`${count} particles`, (await page.evaluate(script)) as Results);
}
await close();
