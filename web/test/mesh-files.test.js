// Mesh files in a game that has installed the packed tarballs.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { buildSync } from "esbuild";
import { loadMeshes, namedMeshes } from "particle-runtime";
import { openGame } from "./support/browser.js";
import { blenderFiles, showing, SQUARE, square } from "./support/mesh-files.js";
import { assertNear } from "./support/pictures.js";
import { projectWith } from "./support/project.js";

const SIGNS = ["art #1/sign.glb", "art #1/sign.gltf", "art #1\\embedded.gltf", "./art #1/shop sign.obj"];
const damaged = square("fx/damaged", [1, 2, 3]);
damaged["fx/damaged.png"].fill(0xff, 41, 50);

const { folder } = projectWith(
  { packed: "particle-runtime", compat: "particle-compat" },
  {
    "game.js": 'export { loadEffect } from "packed";',
    "fx/builtin.json": showing("rock"),
    "fx/signs.json": showing(...SIGNS, "art #1/mapped.glb"),
    "fx/broken.json": showing("lost.obj", "out.obj", "url.gltf", "art #1/empty.glb", "../up.obj", "damaged.obj"),
    "fx/out.obj": `mtllib ../up.mtl\n${SQUARE}`,
    "fx/url.gltf": { buffers: [{ uri: "https://example.invalid/a.bin", byteLength: 1 }] },
    ...blenderFiles("fx/art #1/"),
    ...damaged,
    ...square("up", [1, 2, 3]),
  },
);
for (const [outdir, splitting] of [
  ["split", true],
  ["whole", false],
]) {
  buildSync({ absWorkingDir: folder, entryPoints: ["game.js"], bundle: true, format: "esm", outdir, splitting });
}
const { page, serve, close } = await openGame();
after(close);
serve(folder);
const asked = [];
page.on("request", (request) => asked.push(decodeURIComponent(new URL(request.url()).pathname)));

/** Loads an effect through a module. Gives each mesh's triangles, and the paths that loading asked for. */
async function load(module, url, options) {
  await page.evaluate(async (path) => void (globalThis.loader = await import(path)), module);
  asked.length = 0;
  const triangles = await page.evaluate(
    async ([path, own]) => {
      globalThis.loaded = await loader.loadEffect(path, own);
      return Object.entries(loaded.meshes).map(([name, mesh]) => [name, mesh.indices.length / 3]);
    },
    [url, options],
  );
  return { triangles: Object.fromEntries(triangles), paths: asked.splice(0) };
}

for (const [way, module, readers] of [
  ["as plain modules", "/node_modules/packed/dist/index.js", 1],
  ["under a bundler that splits", "/split/game.js", 1],
  ["in one bundle", "/whole/game.js", 0],
  ["in the compatibility package's copy", "/node_modules/compat/dist/runtime/index.js", 1],
]) {
  test(`${way}, the reader comes only with the first mesh file`, async () => {
    assert.deepEqual(await load(module, "fx/builtin.json"), { triangles: {}, paths: ["/fx/builtin.json"] });
    assert.deepEqual((await load(module, "fx/signs.json", { meshFiles: false })).paths, ["/fx/signs.json"]);
    const { triangles, paths } = await load(module, "fx/signs.json");
    assert.deepEqual(Object.values(triangles), [28, 28, 28, 28, 20]);
    assert.deepEqual([paths.filter((path) => path.endsWith(".js")).length, page.problems.splice(0)], [readers, []]);
  });
}

test("meshes share a picture, whose clear pixels an opaque material shows in their own colour", async () => {
  await load("particle-runtime", "fx/signs.json");
  const [isShared, png, jpeg] = await page.evaluate(() => {
    const pictures = Object.values(loaded.meshes).map((mesh) => mesh.pictures[0]);
    const context = game.context(16);
    context.drawImage(pictures[4], 0, 0);
    return [new Set(pictures).size === 2, [...pictures[0].data.subarray(-4)], game.pixel(context.canvas, 3, 12)];
  });
  assert.deepEqual([isShared, png], [true, [255, 255, 0, 255]]);
  assertNear(jpeg, [0, 0, 255, 255], 16);
});

test("a mesh that cannot be had is one warning and a cube, and nothing outside is fetched", async () => {
  const { triangles, paths } = await load("particle-runtime", "fx/broken.json");
  assert.deepEqual(triangles, { "damaged.obj": 2 });
  assert.deepEqual(
    paths.filter((path) => !path.startsWith("/fx/")),
    [],
  );
  const drawn = await page.evaluate(() =>
    new game.ParticleSimulator(loaded.system).meshes(loaded.meshes).map((mesh) => mesh.indices.length / 3),
  );
  assert.deepEqual(drawn.slice(2), [12, 12, 12, 12, 12, 2]);
  const expected = [
    /"lost.obj" is drawn as a cube: it does not exist/,
    /"out.obj" is drawn as a cube: it refers to "..\/up.mtl", which is outside its folder.*Path Mode: Copy/,
    /"url.gltf" is drawn as a cube: it refers to .*, a URL/,
    /empty.glb" is drawn as a cube: it has no faces/,
    /"damaged.obj" goes without one of its textures, which is damaged/,
    /"..\/up.obj" .* leads out of the folder/,
  ];
  assert.equal(page.problems.length, expected.length, page.problems.join("\n"));
  for (const [index, problem] of page.problems.splice(0).entries()) assert.match(problem, expected[index]);
});

test("a game's own loader may give bytes, responses or nothing, and an endless response is cut off", async (t) => {
  const warn = t.mock.method(console, "warn", () => {});
  const endless = new ReadableStream({ pull: (controller) => controller.enqueue(new Uint8Array(1 << 20)) });
  const files = {
    "bytes.obj": () => Buffer.from(SQUARE),
    "buffer.obj": () => new Response(SQUARE).arrayBuffer(),
    "response.obj": () => new Response(SQUARE),
    "nothing.obj": () => undefined,
    "page.obj": () => new Response("<html>", { headers: { "Content-Type": "text/html" } }),
    "busy.obj": () => new Response("", { status: 503 }),
    "thrown.obj": () => Promise.reject(new Error("offline")),
    "endless.obj": () => new Response(endless),
  };
  const system = showing("cube", ...Object.keys(files));
  assert.deepEqual(namedMeshes(system), Object.keys(files));
  assert.deepEqual(Object.keys(await loadMeshes(system, (path) => files[path]())), Object.keys(files).slice(0, 3));
  assert.deepEqual(
    warn.mock.calls.map((call) => /cube: it ([^;]*)/.exec(call.arguments[0])[1]),
    [
      "does not exist",
      "does not exist",
      "cannot be fetched (the server answered 503)",
      "cannot be fetched (offline)",
      "is past the limit of 64 MiB for all of an effect's meshes and their textures",
    ],
  );
});
