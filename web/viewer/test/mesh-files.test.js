// Mesh files, wherever the viewer gets an effect from.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { dropFiles } from "../../test/support/browser.js";
import { blenderFiles, showing, SQUARE, square } from "../../test/support/mesh-files.js";
import { folderWith } from "../../test/support/tools.js";
import { firstEvent, runViewer, startViewer } from "../../test/support/viewer.js";
import { assertCentre, picture, save, scrub, shows, tile, view, visit } from "./support.js";

const RED = [200, 0, 0];
const BLUE = [0, 0, 200];

/** Waits for the colour, since a change of texture changes nothing else on the page. */
async function assertShows(page, rgb) {
  await scrub(page, 100);
  for (let tries = 0; tries < 100; tries++) {
    const { width, height, data } = await picture(page);
    const at = (Math.floor(height / 2) * width + Math.floor(width / 2) + 3) * 4;
    if (rgb.every((channel, index) => Math.abs(data[at + index] - channel) <= 2)) return;
    await scrub(page, 100);
  }
  await assertCentre(page, rgb);
}

function drop(page, files, names = Object.keys(files)) {
  const folder = folderWith(files);
  const paths = names.map((name) => join(folder, name));
  return dropFiles(page, paths, { x: 260, y: 240 });
}

test("a system gets only triangles and pictures from inside each mesh's folder, served or exported", async (t) => {
  const using = (library) => `mtllib ${library}\n${SQUARE}`;
  const root = folderWith({
    ...square("outside", RED),
    ...blenderFiles("fx/"),
    ...square("fx/fake", RED),
    "fx/fake.png": "secret".repeat(10),
    "fx/.env": "secret".repeat(10),
    "fx/env.gltf": { buffers: [{ uri: ".env" }] },
    "fx/up.obj": using("../outside.mtl"),
    "fx/linked.obj": using("link.mtl"),
    "fx/deep/sideways.obj": using("link.mtl"),
    "fx/piped.obj": using("pipe.mtl"),
    "fx/huge.glb": "",
  });
  const folder = join(root, "fx");
  symlinkSync("../outside.obj", join(folder, "link.obj"));
  symlinkSync("../outside.mtl", join(folder, "link.mtl"));
  symlinkSync("../fake.mtl", join(folder, "deep/link.mtl"));
  execFileSync("mkfifo", [join(folder, "pipe.mtl")]);
  truncateSync(join(folder, "huge.glb"), 2 ** 32);
  const refused = {
    "../outside.obj": /leads out of the folder/,
    "link.obj": /links out of the system's folder/,
    "up.obj": /outside its folder/,
    "linked.obj": /needs "link.mtl", which links out of the system's folder/,
    "deep/sideways.obj": /links out of the mesh's folder/,
    "piped.obj": /not an ordinary file/,
    "env.gltf": /not the name of a .bin file/,
    "huge.glb": /past the limit of 64 MiB/,
    "absent.obj": /does not exist/,
  };
  const allowed = ["sign.glb", "shop sign.obj", "fake.obj"];
  writeFileSync(join(folder, "system.json"), JSON.stringify(showing(...allowed, ...Object.keys(refused))));

  const served = await firstEvent((await startViewer(t, root, ["fx/system.json"])).url, "effect");
  const { found, pictures } = served.meshes;
  assert.deepEqual(
    found.map(({ mesh }) => mesh?.pictures),
    [[0], [0], [-1], ...Object.keys(refused).map(() => undefined)],
  );
  assert.equal(pictures.length, 1);
  for (const { name, warnings } of found.slice(allowed.length)) assert.match(warnings.join(), refused[name]);
  assert.ok(!JSON.stringify(served).includes(root));

  const { status, stderr } = runViewer(folder, "--export", "page.html");
  assert.deepEqual([status, stderr.match(/^particle-viewer: warning: The mesh /gm).length], [0, 10]);
  const embedded = /<script id="effect"[^>]*>(.*?)<\/script>/.exec(readFileSync(join(folder, "page.html"), "utf8"));
  assert.deepEqual(JSON.parse(embedded[1]), served);
});

test("a watched mesh is drawn once it exists, again when its texture changes, and in an exported page", async (t) => {
  const { page, folder } = await view(t, { "system.json": showing("tile.obj") });
  await shows(page, "#warnings", 'The mesh "tile.obj" is drawn as a cube: it does not exist');
  for (const [name, content] of Object.entries(square("tile", RED))) save(folder, name, content);
  await page.locator("#warnings").waitFor({ state: "hidden" });
  await assertShows(page, RED);
  save(folder, "tile.png", tile(BLUE));
  await assertShows(page, BLUE);

  assert.equal(runViewer(folder, "--export", "page.html").stderr, "");
  await assertShows(await visit(t, pathToFileURL(join(folder, "page.html")).href), BLUE);
});

test("a dropped folder brings its meshes, and a mesh dropped alone goes to the effect on show", async (t) => {
  const { page } = await view(t, {});
  await shows(page, "#welcome", "No effect yet");
  await drop(page, { "tile.obj": SQUARE });
  await shows(page, "#refusal", "There is no effect to give a mesh to");
  await drop(page, { "fx/system.json": showing("art/tile.obj"), ...square("fx/art/tile", RED) }, ["fx"]);
  await assertShows(page, RED);
  await drop(page, square("tile", BLUE));
  await assertShows(page, BLUE);
  await drop(page, { "other.obj": SQUARE });
  await shows(page, "#refusal", "other.obj is not a mesh of this effect, which names art/tile.obj.");
});
