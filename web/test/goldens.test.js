// All the players meet the golden images of materials and of scenes. Each folder's README says how they are drawn.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import { openGame } from "./support/browser.js";
import { FLAT_HOSTS, SPATIAL_HOSTS } from "./support/host-names.js";
import { fromDataUrl, fromPng, keepPictures } from "./support/pictures.js";
import { ROOT } from "./support/tools.js";

const FOLDER = join(ROOT, "tests/golden");
const SIDE = 128;
/** A pixel is wrong if it is off by more than these levels, plus this share of its contrast with its neighbours. */
const LEVELS = 4;
const EDGE_SHIFT = 0.25;
/** A GPU snaps corners to a grid, which moves a few pixels across a quad's hard edge. */
const MOST_WRONG = 32;

const { page, serve, close } = await openGame({ webgpu: true });
after(close);
serve(FOLDER);

async function draw({ name, player, system, side, usesGltfLoader }) {
  const background = name.endsWith("_daylight") ? "#c8d0b0" : "#141828";
  const { sprites, meshes } = await game.loadEffect(`/${name}.json`);
  if (usesGltfLoader) {
    const { GLTFLoader } = await import("/node_modules/three/examples/jsm/loaders/GLTFLoader.js");
    const [file] = Object.keys(meshes);
    meshes[file] = (await new GLTFLoader().loadAsync(`/scenes/${file}`)).scene;
  }
  const options = { seed: 0, periodic: true, sprites, meshes, scenery: name.includes("_scene"), depthTexture: "auto" };
  const { drawWith } = await game.hosts();
  return drawWith(player, { system, options, side, background, seconds: 0.6, isFromFront: name.includes("_front") });
}

function wrongPixels(actual, golden) {
  const gap = (image, at, from) =>
    Math.max(...[0, 1, 2].map((channel) => Math.abs(image.data[at * 4 + channel] - golden.data[from * 4 + channel])));
  const inside = (value) => Math.min(Math.max(value, 0), SIDE - 1);
  const isWrong = (at) => {
    const [x, y] = [at % SIDE, Math.floor(at / SIDE)];
    const beside = [-1, 1].flatMap((step) => [y * SIDE + inside(x + step), inside(y + step) * SIDE + x]);
    return gap(actual, at, at) > LEVELS + EDGE_SHIFT * Math.max(...beside.map((other) => gap(golden, other, at)));
  };
  return Array.from({ length: SIDE * SIDE }, (_, at) => at).filter(isWrong).length;
}

const names = ["materials", "scenes"].flatMap((folder) =>
  readdirSync(join(FOLDER, folder)).flatMap((file) => (file.endsWith(".json") ? `${folder}/${file.slice(0, -5)}` : [])),
);
const systemOf = (name) => JSON.parse(readFileSync(join(FOLDER, `${name}.json`), "utf8"));
const goldenOf = (name) => fromPng(readFileSync(join(FOLDER, `${name}.png`)));
const drawn = async (name, player, system) =>
  fromDataUrl(await page.evaluate(draw, { name, player, system, side: SIDE }));

for (const name of names) {
  const system = systemOf(name);
  for (const player of system.dimensions === 2 ? [...FLAT_HOSTS, ...SPATIAL_HOSTS] : SPATIAL_HOSTS) {
    test(`${name} on ${player} matches its golden`, async (t) => {
      const actual = await drawn(name, player, system);
      const wrong = wrongPixels(actual, goldenOf(name));
      assert.deepEqual(page.problems.splice(0), []);
      t.diagnostic(`${wrong} wrong`);
      if (wrong > MOST_WRONG)
        assert.fail(
          `${wrong} pixels differ; see ${keepPictures(`${basename(name)}-${player}`, actual, goldenOf(name))}`,
        );
    });
  }
}

test("the compute simulator meets those of 3D effects", async () => {
  const failed = [];
  for (const name of names.filter((it) => systemOf(it).dimensions === 3)) {
    const wrong = wrongPixels(await drawn(name, "three-webgpu-compute", systemOf(name)), goldenOf(name));
    if (wrong > MOST_WRONG) failed.push(`${name}: ${wrong}`);
  }
  // A few have only strips or lights.
  const problems = page.problems.splice(0).filter((problem) => !problem.includes("every emitter stays on the CPU"));
  assert.deepEqual([failed, problems], [[], []]);
});

test("a glTF that three.js itself has loaded meets the same golden", async () => {
  const name = "scenes/vertex_colors";
  const given = { name, player: "three", system: systemOf(name), side: SIDE, usesGltfLoader: true };
  const wrong = wrongPixels(fromDataUrl(await page.evaluate(draw, given)), goldenOf(name));
  assert.ok(wrong <= MOST_WRONG, `${wrong} pixels differ`);
});

test("the oldest three.js that the package claims meets them all too", async (t) => {
  const json = (path) => JSON.parse(readFileSync(join(ROOT, "web", path, "package.json"), "utf8"));
  assert.equal(json("runtime").peerDependencies.three, `>=${json("node_modules/three-oldest").version}`);
  const oldest = await openGame({ three: "three-oldest" });
  t.after(oldest.close);
  oldest.serve(FOLDER);
  const failed = [];
  for (const name of names) {
    for (const player of ["three", "three-batch"]) {
      const given = { name, player, system: systemOf(name), side: SIDE };
      const wrong = wrongPixels(fromDataUrl(await oldest.page.evaluate(draw, given)), goldenOf(name));
      if (wrong > MOST_WRONG) failed.push(`${name} on ${player}: ${wrong}`);
    }
  }
  assert.deepEqual([failed, oldest.page.problems], [[], []]);
});

for (const player of ["pixi", "pixi-webgpu"]) {
  test(`the oldest PixiJS that the package takes meets the 2D ones on ${player}`, async (t) => {
    const oldest = await openGame({ pixi: "pixi-oldest", webgpu: true });
    t.after(oldest.close);
    oldest.serve(FOLDER);
    const failed = [];
    for (const name of names.filter((it) => systemOf(it).dimensions === 2)) {
      const given = { name, player, system: systemOf(name), side: SIDE };
      const wrong = wrongPixels(fromDataUrl(await oldest.page.evaluate(draw, given)), goldenOf(name));
      if (wrong > MOST_WRONG) failed.push(`${name}: ${wrong}`);
    }
    // That release chooses the canvas's format badly by itself.
    const problems = oldest.page.problems.filter((problem) => !problem.includes("different format than is preferred"));
    assert.deepEqual([failed, problems], [[], []]);
  });
}

test("a player that ignored any one field of a material would fail a golden", async (t) => {
  const fields = [
    ...readFileSync(join(ROOT, "web/runtime/src/system.ts"), "utf8")
      .match(/^interface Material \{.*?^\}/ms)[0]
      .matchAll(/^ {2}(\w+)\?:/gm),
  ].map((match) => match[1]);
  assert.ok(fields.length > 15);
  const caught = {};
  for (const field of fields) {
    caught[field] = 0;
    for (const name of names) {
      const system = systemOf(name);
      const having = system.emitters.filter(({ material }) => material && field in material);
      if (having.length === 0) continue;
      for (const { material } of having) delete material[field];
      caught[field] = Math.max(caught[field], wrongPixels(await drawn(name, "three", system), goldenOf(name)));
    }
  }
  t.diagnostic(JSON.stringify(caught));
  assert.deepEqual(
    fields.filter((field) => caught[field] <= 2 * MOST_WRONG),
    [],
  );
});
