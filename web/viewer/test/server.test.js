import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { effect, emitter, erosion, sheet } from "../../test/support/effects.js";
import { toPng } from "../../test/support/pictures.js";
import { folderWith } from "../../test/support/tools.js";
import { firstEvent, runViewer, startViewer } from "../../test/support/viewer.js";

const png = toPng(sheet());

async function statusOf(url, path, headers = {}) {
  const [response] = await once(get(url, { path, headers }), "response");
  response.destroy();
  return response.statusCode;
}

test("it serves its page on loopback, under no other name, and no file", async (t) => {
  const { url, live } = await startViewer(t, folderWith({ "system.json": effect(), "a.png": png }));
  assert.match(`${url} ${live.endpoint}`, /^http:\/\/127\.0\.0\.1:\d+\/ 127\.0\.0\.1:\d+$/);
  const paths = ["/", "/system.json", "/a.png", "/../system.json", "/%2e%2e/", "/page.js"];
  assert.deepEqual(await Promise.all(paths.map((path) => statusOf(url, path))), [200, 404, 404, 404, 404, 404]);
  assert.equal(await statusOf(url, "/events", { host: "localhost.example" }), 403);
  assert.equal((await (await fetch(url)).text()).includes(live.token), false);
});

test("a system gets only PNGs that are really beside it, served or exported", async (t) => {
  const vast = Buffer.from(png);
  vast.writeUInt32BE(100_000, 16);
  const root = folderWith({
    "outside.png": png,
    "fx/deep/good.png": png,
    "fx/padded.png": Buffer.concat([png, Buffer.from("secret")]),
    "fx/notes.txt": "secret",
    "fx/fake.png": "secret".repeat(10),
    "fx/cut.png": png.subarray(0, 100),
    "fx/vast.png": vast,
  });
  const folder = join(root, "fx");
  symlinkSync("../outside.png", join(folder, "link.png"));
  symlinkSync("..", join(folder, "up"));
  symlinkSync("notes.txt", join(folder, "text.png"));
  symlinkSync("deep/good.png", join(folder, "alias.png"));
  execFileSync("mkfifo", [join(folder, "pipe.png")]);
  const allowed = ["deep/good", "alias.png", "padded", "deep\\good", "./other/../deep/good.png"];
  const refused = ["../outside", "deep/../../outside", join(root, "outside.png"), "link", "up/outside", "notes.txt"];
  refused.push("text", "fake", "cut", "vast", "pipe", "deep", "system.json", "absent", "nul\0");
  const system = effect(
    [...allowed, "star", ...refused].map((sprite) => emitter({ name: sprite, particle: { sprite } })),
  );
  writeFileSync(join(folder, "system.json"), JSON.stringify(system));

  const served = await firstEvent((await startViewer(t, root, ["fx/system.json"])).url, "effect");
  assert.deepEqual(
    served.sprites.filter((found) => !found.warning),
    allowed.map((name) => ({ name, png: png.toString("base64") })),
  );
  assert.deepEqual(
    served.sprites.filter((found) => found.warning).map(({ name }) => name),
    refused,
  );

  const { status, stderr } = runViewer(folder, "--export", "page.html");
  assert.deepEqual([status, stderr.match(/^particle-viewer: warning: /gm).length], [0, refused.length]);
  const embedded = /<script id="effect"[^>]*>(.*?)<\/script>/.exec(readFileSync(join(folder, "page.html"), "utf8"));
  assert.deepEqual(JSON.parse(embedded[1]), served);
});

test("trails' sprites and erosion maps are served and exported, and a missing map is named as one", async (t) => {
  const particle = { sprite: "ring", ringThickness: 0.2, trailMs: 90, trailSprite: "wake" };
  const maps = [undefined, "cells", "rot", "gone", "../out"];
  const system = effect(
    maps.map((erodeMap, at) => emitter({ name: `e${at}`, particle, material: { ...erosion(0.5), erodeMap } })),
  );
  const folder = folderWith({ "system.json": system, "wake.png": png, "rot.png": png });
  const { sprites } = await firstEvent((await startViewer(t, folder)).url, "effect");
  assert.deepEqual(
    sprites.map(({ name, warning }) => warning?.match(/^.*?".*?"/)[0] ?? name),
    ["wake", "rot", 'The erosion map "gone"', 'The erosion map "../out"'],
  );
  const { stderr } = runViewer(folder, "--export", "page.html");
  assert.equal(stderr.match(/warning: The erosion map/g).length, 2);
  assert.ok(readFileSync(join(folder, "page.html"), "utf8").includes(JSON.stringify(sprites.slice(0, 2)).slice(0, -1)));
});

test("it reads a system with a byte-order mark, or in UTF-16, under any file name", async (t) => {
  const system = effect([emitter({ name: "étincelle" })]);
  const text = `\uFEFF${JSON.stringify(system, null, 1).replaceAll("\n", "\r\n")}`;
  for (const file of [Buffer.from(text), Buffer.from(text, "utf16le"), Buffer.from(text, "utf16le").swap16()]) {
    const { url } = await startViewer(t, folderWith({ "mes effets/fumée.json": file }), ["mes effets/fumée.json"]);
    assert.deepEqual((await firstEvent(url, "effect")).system, system);
  }
});

test("a refusal says why, and writes nothing", async (t) => {
  const folder = folderWith({
    "system.json": effect(),
    "bad.json": effect([emitter({ speed: "x" })]),
    "in.html": effect(),
  });
  const taken = new URL((await startViewer(t, folder)).url).port;
  const cases = [
    [["bad.json", "--export", "a.html"], 1, /error: bad\.json:1: \/emitters\/0\/speed/],
    [["none.json", "--export", "a.html"], 1, /none\.json: \[unreadable\] no such file/],
    [["in.html", "--export", "./in.html"], 1, /is the input/],
    [["--export", "bad.json"], 1, /must end in \.html/],
    [["--export", "system.json/a.html"], 1, /cannot write/],
    [["--port", taken], 1, /it is in use.*another --port/],
    [["--port", "8o"], 2, /--port needs a port/],
    [["--listen", "7000"], 2, /--listen needs HOST or HOST:PORT/],
    [["--colour"], 2, /Unknown option/],
    [["a.json", "b.json"], 2, /one file/],
  ];
  for (const [args, code, message] of cases) {
    const { status, stderr } = runViewer(folder, ...args);
    assert.equal(status, code, stderr);
    assert.match(stderr, message);
  }
  assert.deepEqual(readdirSync(folder).toSorted(), ["bad.json", "in.html", "system.json"]);
});
