// Both players draw what `render --frame` draws.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { openGame } from "./support/browser.js";
import { in3d, LOOKS, SHADED_LOOKS, sheet } from "./support/effects.js";
import { assertAlike, fromDataUrl, fromPng, toPng } from "./support/pictures.js";
import { folderWith, recipe, renderStill } from "./support/tools.js";

const BACKGROUND = [0x20, 0x24, 0x30];
// A GPU rounds to 8 bits after every quad, and snaps corners to a sixteenth of a pixel.
const TOLERANCE = { canvas: { mean: 1.5, most: 8 }, three: { mean: 2.5, most: 10 } };

const { page, serve, close } = await openGame();
after(close);

async function draw(player) {
  const { system, sprites } = await game.loadEffect("/system.json");
  const options = { seed: 0, periodic: true, sprites };
  if (player === "canvas") {
    const context = game.context(512, 512, "#202430");
    const playing = new game.ParticleCanvasPlayer(system, context, { ...options, clear: false });
    context.fillRect(0, 0, 512, 512);
    playing.update(0.5);
    return context.canvas.toDataURL();
  }
  const playing = new game.ParticleSystemPlayer(system, options);
  const renderer = game.renderer(512, "#202430");
  playing.update(0.5);
  renderer.render(new game.THREE.Scene().add(playing.points), game.previewCamera(system.dimensions));
  playing.dispose();
  return renderer.domElement.toDataURL();
}

const looks = Object.entries({ ...LOOKS, ...SHADED_LOOKS }).map(([name, system]) => [name, system, in3d(system)]);
const recipes = ["explosion", "magic", "victory"].map((name) => [name, recipe(2, name), recipe(3, name)]);

for (const [look, flat, solid] of [...looks, ...recipes]) {
  for (const [player, system] of [
    ["canvas", flat],
    ["three", flat],
    ["three", solid],
  ]) {
    const name = `${look}-${player}-${system.dimensions}d`;
    test(`${name} matches the preview`, async (t) => {
      const folder = folderWith({ "system.json": system, "fx/sheet.png": toPng(sheet()) });
      renderStill(system.dimensions, folder, "--system", "system.json", "--frame", 10, "--background", "#202430");
      serve(folder);
      const [actual, expected] = [
        fromDataUrl(await page.evaluate(draw, player)),
        fromPng(readFileSync(join(folder, "frame.png"))),
      ];
      assert.deepEqual(page.problems.splice(0), []);
      t.diagnostic(JSON.stringify(assertAlike(name, actual, expected, BACKGROUND, TOLERANCE[player])));
    });
  }
}
