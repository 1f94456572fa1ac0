// An effect among what only Phaser has.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear } from "../../test/support/pictures.js";
import { folderWith } from "../../test/support/tools.js";
import { inEngine, page, serve, square } from "./engine-stage.js";

const GLOW = square("#ff0000", { blend: "additive" });

test("it follows the camera's scroll, zoom and viewport, a scroll factor and a flip", async () => {
  const aside = square("#ff0000", {}, { position: [60, 50, 0] });
  const extents = await inEngine("phaser", aside, ({ add, extent, scene }, system) => {
    const own = add(system, 100, 100);
    const camera = scene.cameras.main;
    const steps = [
      () => camera.setScroll(20, 0),
      () => camera.setZoom(2),
      () => own.setScrollFactor(0),
      () => own.setFlipX(true),
      () => camera.setZoom(1).setViewport(10, 20, 90, 180),
      () => camera.ignore(own),
    ];
    return steps.map((step) => (step(), extent()));
  });
  const expected = [81, 91, 99, 109, 62, 82, 98, 118, 102, 82, 138, 118, 62, 82, 98, 118, 91, 111, 100, 129];
  assertNear(extents.slice(0, 5).flat(), expected, 1);
  assert.equal(extents[5], null);
});

test("in world space, particles scroll with the camera, and stay when the effect moves", async () => {
  const extents = await inEngine("phaser", GLOW, ({ add, extent, scene, tick }, system) => {
    const own = add(system, 50, 50, { worldSpace: true });
    tick(10);
    return [() => (own.x += 40), () => scene.cameras.main.setScroll(0, -30)].map(
      (move) => (move(), tick(10), extent()),
    );
  });
  assertNear(extents.flat(), [41, 41, 59, 59, 41, 71, 59, 89], 1);
});

test("filters and masks work on it, on its container and on the camera, and keep its light", async () => {
  const seen = await inEngine("phaser", GLOW, ({ add, group, box, see, extent, scene }, system) => {
    const parent = group(20, 20);
    const own = add(system, 30, 30, {}, parent);
    const mask = box(50, 0, 99, 0xffffff).setVisible(false);
    return [own.enableFilters(), parent.enableFilters(), scene.cameras.main].map(({ filters }) => {
      filters.internal.addColorMatrix().colorMatrix.set([0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0]);
      filters.external.addMask(mask);
      const result = [...see(55, 50), ...extent()];
      filters.internal.clear();
      filters.external.clear();
      return result;
    });
  });
  for (const result of seen) assertNear(result, [0, 255, 0, 50, 41, 59, 59], 1);
});

test("depth orders it, neighbours keep their own blend and alpha, and Phaser's own sprites are unharmed", async () => {
  const seen = await inEngine("phaser", square("#ff0000"), ({ add, group, see, scene, Phaser }, system) => {
    scene.textures.addCanvas("blue", game.context(200, 200, "#0000ff").canvas);
    const parent = group(0, 0).setDepth(1);
    add(system, 20, 50, {}, parent).setAlpha(0.5);
    add(system, 50, 50, {}, parent).setVisible(false);
    add(system, 80, 50, {}, parent);
    add(system, 110, 50).setDepth(2).setBlendMode(Phaser.BlendModes.ADD);
    scene.add.image(100, 100, "blue");
    scene.add.image(150, 50, "blue").setScale(0.1).setTint(0x000080).setDepth(3);
    return [20, 50, 80, 110, 150].map((x) => see(x, 50));
  });
  assertNear(seen.flat(), [128, 0, 127, 0, 0, 255, 255, 0, 0, 255, 0, 255, 0, 0, 128], 1);
});

test("a paused scene holds it, and a scene that ends destroys it", async () => {
  const seen = await inEngine("phaser", GLOW, ({ add, tick, scene, isDestroyed }, system) => {
    const own = add(system, 50, 50);
    tick(20);
    scene.sys.pause();
    tick(20);
    const { clockMs } = own.player.simulator;
    scene.sys.shutdown();
    return [clockMs, isDestroyed(own)];
  });
  assert.deepEqual(seen, [20, true]);
});

test("the loader takes a path, compiles the shaders ahead, and says why a file failed", async () => {
  serve(folderWith({ "fx/boom.json": GLOW, "fx/bad.json": { ...GLOW, fps: "x" } }));
  const seen = await inEngine("phaser", null, async ({ scene, add, render }) => {
    const failed = [];
    scene.load.on("loaderror", ({ key }) => failed.push(key));
    scene.load.setPath("/fx").particleEffect("boom").particleEffect("bad");
    await new Promise((resolve) => scene.load.once("complete", resolve).start());
    add("boom", 50, 50);
    return { failed, calls: game.gpuCalls(render) };
  });
  assert.deepEqual(seen, { failed: ["bad"], calls: { draws: 1, uploads: 1, compiles: 0 } });
  assert.match(page.problems.splice(0).join("|"), /^particle-runtime: \/fx\/bad.json: Malformed[^|]*\/fps[^|]*$/);
});
