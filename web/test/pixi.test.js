// A sheet from `bake` plays in real PixiJS.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { openGame } from "./support/browser.js";
import { colors, dot, LOOKS, opacity } from "./support/effects.js";
import { assertAlike, assertNear, fromDataUrl, fromPng } from "./support/pictures.js";
import { folderWith, particle, ROOT } from "./support/tools.js";

const { page, serve, close } = await openGame();
after(close);

const [, MANUAL] = readFileSync(join(ROOT, "docs/engines.md"), "utf8").split("## A baked sheet");
const [, SNIPPET] = /^```js\n(import [^\n]* from "pixi.js";.*?)^```/ms.exec(MANUAL);

/** Serves a folder's sheet, with the manual's snippet to load it. */
function publish(folder, name, edit = (code) => code) {
  writeFileSync(join(folder, `${name}.js`), `${edit(SNIPPET).replaceAll("boom", name)}export { sprite };`);
  serve(folder);
}

/** Plays the sheet at its own pace, and returns the picture at each time. */
async function play({ name, background, side, timesMs }) {
  const { Application } = await import("pixi.js");
  const app = new Application();
  await app.init({ width: side, height: side, background, preference: "webgl", autoStart: false });
  globalThis.app = app;
  const { sprite } = await import(`/${name}.js`);
  Object.assign(sprite, { autoUpdate: false, x: side / 2, y: side / 2, width: side, height: side });
  // The page's own clock ran while the snippet loaded.
  sprite.gotoAndPlay(0);
  return timesMs.map((timeMs, index) => {
    sprite.update({ deltaTime: ((timeMs - (timesMs[index - 1] ?? 0)) * 60) / 1000 });
    app.render();
    return app.canvas.toDataURL();
  });
}

for (const alpha of ["straight", "premultiplied"]) {
  test(`a ${alpha} loop shows the preview's frames, and goes round`, async () => {
    const folder = folderWith({ "system.json": LOOKS.loop });
    const common = ["--system", "system.json", "--size", 128];
    particle(2, folder, "bake", ...common, "--out", `${alpha}.png`, "--alpha", alpha);
    publish(folder, alpha);
    const frames = [0, 7, 19, 20, 27];
    const timesMs = frames.map((frame) => frame * 50 + 10);
    const pictures = await page.evaluate(play, { name: alpha, background: "#000000", side: 128, timesMs });
    for (const [index, frame] of frames.entries()) {
      particle(2, folder, "render", ...common, "--frame", frame % 20, "--background", "#000000");
      const expected = fromPng(readFileSync(join(folder, "frame.png")));
      assertAlike(`pixi-${alpha}-${frame}`, fromDataUrl(pictures[index]), expected, [0, 0, 0], { mean: 0.5, most: 1 });
    }
    assert.deepEqual(page.problems, []);
  });
}

test("PixiJS does not read premultipliedAlpha, so without the manual's option such a sheet is too dark", async () => {
  const folder = folderWith({ "system.json": dot({ sprite: "square", blend: "alpha", ...opacity(0.5) }) });
  const centre = async (name, edit) => {
    particle(
      2,
      folder,
      "bake",
      "--system",
      "system.json",
      "--size",
      64,
      "--out",
      `${name}.png`,
      "--alpha",
      "premultiplied",
    );
    publish(folder, name, edit);
    const [picture] = await page.evaluate(play, { name, background: "#000000", side: 64, timesMs: [10] });
    return fromDataUrl(picture).data[(32 * 64 + 32) * 4];
  };
  assertNear(await centre("told"), 128, 1);
  assertNear(await centre("untold", (code) => code.replace("{ textureOptions }", "{}")), 64, 1);
});

test("enlarged over its own colour, a sheet shows no dark fringe", async () => {
  const folder = folderWith({ "system.json": dot({ ...colors("#ffc060"), sprite: "star", blend: "alpha" }) });
  particle(2, folder, "bake", "--system", "system.json", "--size", 64, "--out", "baked.png");
  publish(folder, "baked");
  const reds = async (background) => {
    const [picture] = await page.evaluate(play, { name: "baked", background, side: 300, timesMs: [10] });
    return fromDataUrl(picture)
      .data.filter((_, index) => index % 4 === 0)
      .toSorted();
  };
  assert.equal((await reds("#000000")).at(-1), 255);
  assert.ok((await reds("#ffc060"))[0] >= 254);
});
