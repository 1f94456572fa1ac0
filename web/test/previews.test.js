// All the players draw what `render --frame` draws.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { openGame } from "./support/browser.js";
import { in3d, LOOKS, SHADED_LOOKS, sheet } from "./support/effects.js";
import { FLAT_HOSTS, SPATIAL_HOSTS } from "./support/host-names.js";
import { assertAlike, fromDataUrl, fromPng, toPng } from "./support/pictures.js";
import { folderWith, recipe, renderStill } from "./support/tools.js";

const BACKGROUND = [0x20, 0x24, 0x30];
// A GPU rounds to 8 bits after every quad, and snaps corners to a sixteenth of a pixel.
const TOLERANCE = { software: { mean: 1.5, most: 8 }, gpu: { mean: 2.5, most: 10 } };

const { page, serve, close } = await openGame({ webgpu: true });
after(close);

async function draw(host) {
  const { system, sprites } = await game.loadEffect("/system.json");
  const options = { seed: 0, periodic: true, sprites };
  return (await game.hosts()).drawWith(host, { system, options, side: 512, background: "#202430", seconds: 0.5 });
}

const looks = Object.entries({ ...LOOKS, ...SHADED_LOOKS }).map(([name, system]) => [name, system, in3d(system)]);
const recipes = ["explosion", "magic", "victory"].map((name) => [name, recipe(2, name), recipe(3, name)]);

for (const [look, flat, solid] of [...looks, ...recipes]) {
  for (const [system, hosts] of [
    [flat, [...FLAT_HOSTS, "three"]],
    [solid, SPATIAL_HOSTS],
  ]) {
    test(`${look} in ${system.dimensions}D matches the preview`, async (t) => {
      const folder = folderWith({ "system.json": system, "fx/sheet.png": toPng(sheet()) });
      renderStill(system.dimensions, folder, "--system", "system.json", "--frame", 10, "--background", "#202430");
      serve(folder);
      const expected = fromPng(readFileSync(join(folder, "frame.png")));
      for (const host of hosts) {
        const actual = fromDataUrl(await page.evaluate(draw, host));
        const tolerance = host === "canvas" ? TOLERANCE.software : TOLERANCE.gpu;
        assert.deepEqual(page.problems.splice(0), []);
        const found = assertAlike(`${look}-${host}-${system.dimensions}d`, actual, expected, BACKGROUND, tolerance);
        t.diagnostic(`${host}: ${JSON.stringify(found)}`);
      }
    });
  }
}
