// The tarball alone, installed under the name that existing games import, in Node and in Chromium.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { openGame } from "../../test/support/browser.js";
import { arch, dot, effect, size } from "../../test/support/effects.js";
import { assertNear } from "../../test/support/pictures.js";
import { bundle, lend, projectWith } from "../../test/support/project.js";
import { typecheck } from "../../test/support/tools.js";

const NAME = "@clockwyrks/particle-runtime";

const { folder } = projectWith(
  { [NAME]: "particle-compat" },
  {
    "game.ts": readFileSync(new URL("game.ts", import.meta.url)),
    "headless.ts": `export * as root from "${NAME}";`,
    "planar.ts": `export * as canvas from "${NAME}/canvas";`,
  },
);
const installed = readdirSync(join(folder, "node_modules")).filter((name) => !name.startsWith("."));
const load = (name) => import(pathToFileURL(join(folder, name)));

// Before three.js is there, and with the package's own types checked too.
typecheck(folder, { module: "nodenext", lib: ["es2022"], noEmit: false }, ["headless.ts"]);
typecheck(folder, { module: "nodenext", noEmit: false }, ["planar.ts"]);
const { root } = await load("headless.js");
const { canvas } = await load("planar.js");

lend(folder, "three", "@types/three");
typecheck(folder, { module: "esnext", moduleResolution: "bundler", skipLibCheck: true, noEmit: false }, ["game.ts"]);
const existing = await load("game.js");

bundle(folder, "game.ts");
const { page, serve, close } = await openGame();
after(close);
serve(folder);
await page.evaluate('import("/bundle.js").then((module) => void (globalThis.existing = module))');

/** A context with no more than games' unit tests supply. `calls` holds what it was asked to clear and fill. */
function standIn(width, height) {
  const calls = [];
  let disc;
  const context = {
    canvas: { width, height },
    clearRect: (...box) => void calls.push(["clear", ...box]),
    createRadialGradient: () => ({ addColorStop() {} }),
    beginPath() {},
    arc: (x, y, radius) => void (disc = [x, y, radius].map(Math.round)),
    fill() {
      calls.push([this.globalCompositeOperation, ...disc]);
    },
  };
  return { context, calls };
}

/** A particle of radius 10, up and to the left in a field of 100 a side. */
const corner = dot({}, { position: [25, 70, 0] });

/** The box around what a player draws on a real canvas, after this long. */
function drawn(system, sides, options = {}, seconds = 0) {
  return page.evaluate(
    (given) => {
      const context = game.context(...given.sides);
      new existing.ParticleCanvasPlayer(given.system, context, given.options).update(given.seconds);
      return game.extent(context.canvas);
    },
    { system, sides, options, seconds },
  );
}

test("it brings no other package, and has exactly the existing exports", () => {
  assert.deepEqual(installed, ["@clockwyrks"]);
  assert.equal(
    Object.keys(root).join(" "),
    "ParticleSimulator Rng colorAt easeFraction hexToLinear opacityAt sampleCurve sampleGradient sizeAt",
  );
  assert.deepEqual(Object.keys(canvas), ["ParticleCanvasPlayer"]);
});

test("the helpers agree with the simulator", () => {
  const { played, color, opacity, size: radius } = existing.predict();
  assertNear([...played.color, played.opacity, played.size], [...color, opacity, radius], 1e-3);
  assert.equal(existing.scatter().flat().length, 8);
  assert.deepEqual(existing.shade(0.5), [0.5, 0.5, [0.5, 0, 0.5], [1, 0, 0]]);
});

test("dimensions other than 2 and 3 type-check, and throw", () => {
  assert.throws(() => new root.ParticleSimulator(existing.burst(4)), /\/dimensions/);
});

test("on a stand-in, positions stretch by axis, radii by the mean, and dispose clears", () => {
  const { context, calls } = standIn(400, 200);
  context.globalCompositeOperation = "source-over";
  const player = new canvas.ParticleCanvasPlayer(corner, context);
  assert.ok(player.simulator instanceof root.ParticleSimulator);
  calls.length = 0;
  player.update(0.1);
  player.dispose();
  const clear = ["clear", 0, 0, 400, 200];
  assert.deepEqual(calls, [clear, ["lighter", 100, 60, 30], clear]);
  assert.equal(context.globalCompositeOperation, "source-over");
  assert.equal("save" in context, false);
});

test("it follows a resized canvas, draws once when constructed, and leaves the simulator's frames alone", () => {
  const { context, calls } = standIn(100, 300);
  const player = new canvas.ParticleCanvasPlayer(corner, context, { clear: false, pixelRadius: 1 });
  context.canvas.width = 300;
  player.update(0.1);
  context.canvas.width = 500;
  player.update(0.1);
  assert.deepEqual(calls, [
    ["lighter", 25, 90, 10],
    ["lighter", 75, 90, 15],
    ["lighter", 125, 90, 20],
  ]);
  assert.deepEqual([...player.simulator.frame().bounds], [15, 60, 0, 35, 80, 0]);
});

test("a placed effect is not stretched", () => {
  const { context, calls } = standIn(400, 200);
  const player = new canvas.ParticleCanvasPlayer(corner, context);
  player.place({ position: [200, 100] });
  player.draw();
  assert.deepEqual(calls.at(-1), ["lighter", 175, 80, 10]);
});

test("on a real canvas of any shape, a particle is round and in its stretched place", async () => {
  assertNear(await drawn(corner, [400, 200]), [70, 30, 130, 90], 1);
  assertNear(await drawn(corner, [200, 400]), [20, 90, 80, 150], 1);
  assertNear(await drawn(corner, [200, 200]), [30, 40, 70, 80], 1);
  const wide = effect(corner.emitters, { field: { width: 200, height: 100 } });
  assertNear(await drawn(wide, [200, 300]), [0, 50, 65, 130], 1);
});

test("streaks and ribbons lie along the stretched path", async () => {
  for (const look of [{ stretch: 20 }, { trailMs: 500 }]) {
    const system = dot({ ...size(0.5), ...look }, { speed: 60, coneAngle: 0, direction: [1, 1, 0] });
    const [left, top, right, bottom] = await drawn(system, [600, 200], {}, 0.5);
    assertNear((right - left) / (bottom - top), 3, 0.4);
  }
});

test("a strip with a sprite stays joined when it is stretched, and a stand-in leaves it out", async () => {
  const system = effect([arch({ sprite: "ribbon" })]);
  const gaps = await page.evaluate((own) => {
    const context = game.context(600, 200);
    new existing.ParticleCanvasPlayer(own, context).update(0.5);
    const data = game.pixels(context.canvas);
    const brightest = (x) => Math.max(...Array.from({ length: 200 }, (_, y) => data[(y * 600 + x) * 4 + 3]));
    return Array.from({ length: 380 }, (_, x) => brightest(110 + x)).filter((alpha) => alpha < 200).length;
  }, system);
  assert.equal(gaps, 0);
  const { context, calls } = standIn(600, 200);
  new canvas.ParticleCanvasPlayer(system, context, { clear: false }).update(0.5);
  assert.deepEqual(calls, []);
});

test("dispose clears a real canvas, whatever its transform", async () => {
  const [before, cleared] = await page.evaluate(() => {
    const context = game.context(400, 200);
    const player = existing.onCanvas(context);
    const box = game.extent(context.canvas);
    context.translate(300, 0);
    player.dispose();
    return [box, game.extent(context.canvas)];
  });
  assert.ok(before[2] - before[0] > 200);
  assert.equal(cleared, null);
});

test("in three.js, capacity limits nothing, and dispose takes the named points out of the scene", async () => {
  const found = await page.evaluate(() => {
    const scene = new game.THREE.Scene();
    const renderer = game.renderer(200);
    const player = existing.inScene(scene);
    renderer.render(scene, game.previewCamera(2));
    const playing = {
      named: scene.getObjectByName("particle-system") === player.points,
      live: player.simulator.liveCount,
      triangles: renderer.info.render.triangles,
      lit: game.extent(renderer.domElement) !== null,
    };
    player.dispose();
    player.dispose();
    return { ...playing, left: scene.children.length };
  });
  assert.deepEqual(found, { named: true, live: 200, triangles: 400, lit: true, left: 0 });
  assert.deepEqual(page.problems, []);
});

test("maxParticles does limit the three.js player", () => {
  const player = new existing.ParticleSystemPlayer(existing.burst(2), { capacity: 8, maxParticles: 30 });
  assert.equal(player.simulator.liveCount, 30);
});
