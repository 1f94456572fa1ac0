// Drops and dialogs, with real files and folders.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { dropFiles } from "../../test/support/browser.js";
import { colors, dot, effect, erosion, in3d } from "../../test/support/effects.js";
import { toPng } from "../../test/support/pictures.js";
import { folderWith, particle } from "../../test/support/tools.js";
import { runViewer } from "../../test/support/viewer.js";
import { assertCentre, DARK, isPlaying, press, save, scrub, shows, solid, tile, view, visit } from "./support.js";

const MIDDLE = { x: 260, y: 240 };
const RED = [200, 0, 0];
const BLUE = [0, 0, 200];
const inked = (sprite) => dot({ sprite, blend: "alpha" });

/** Drops these of a new folder's files; by default, each file loose. */
function drop(page, files, names = Object.keys(files), point = MIDDLE) {
  const folder = folderWith(files);
  const paths = names.map((name) => join(folder, name));
  return dropFiles(page, paths, point);
}

async function choose(page, button, paths) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, button)]);
  await chooser.setFiles(paths);
}

async function assertPlays(page, name, rgb) {
  await shows(page, "h1", name);
  await scrub(page, 100);
  await assertCentre(page, rgb);
}

test("a drop lands on each of 36 points of the stage, in 2D and 3D, and anywhere else on the page", async (t) => {
  const { page, url } = await view(t, {});
  await shows(page, "#welcome", "No effect yet");
  const { x, y, width, height } = await page.locator("#stage").boundingBox();
  const spread = [0.5, 0.01, 0.1, 0.3, 0.9, 0.99];
  const points = spread.flatMap((down) => spread.map((across) => ({ x: x + across * width, y: y + down * height })));
  points.push({ x: 20, y: 20 }, { x: 700, y: 250 }, { x: 200, y: 480 });
  for (const [index, point] of points.entries()) {
    const name = `drop-${index}.json`;
    // The last row is over a 3D canvas. The missing sprite puts a banner under the top rows.
    await drop(page, { [name]: index < 29 ? inked("lost") : in3d(inked("lost")) }, [name], point);
    await shows(page, "h1", name);
  }
  assert.deepEqual([page.url(), page.context().pages().length, await page.locator(".dropping").count()], [url, 1, 0]);
});

test("a drag that is cancelled leaves no outline over the stage", async (t) => {
  const { page, folder } = await view(t, { "system.json": effect() });
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  await session.send("Input.dispatchDragEvent", { type: "dragEnter", ...MIDDLE, data });
  await page.locator(".dropping").waitFor();
  await session.send("Input.dispatchDragEvent", { type: "dragCancel", ...MIDDLE, data });
  await page.mouse.move(100, 100);
  await page.locator("body:not(.dropping)").waitFor();
});

test("an effect's whole folder opens, dropped or chosen, and so do all its files at once", async (t) => {
  const { page } = await view(t, {});
  const folder = folderWith({
    "boom/fx/ink.png": tile(BLUE),
    "boom/ink.png": tile(RED),
    "boom/a/fx/ink.png": tile(RED),
    // More than one read of a folder gives.
    ...Object.fromEntries(Array.from({ length: 150 }, (_, index) => [`boom/${index}.txt`, ""])),
  });
  const boom = join(folder, "boom");
  particle(2, boom, "init", "--fps", 20);
  particle(2, boom, "add-emitter", "--name", "ink", "--burst", 1, "--speed", 0, "--lifetime", 900);
  particle(
    2,
    boom,
    "set-particle",
    "--emitter",
    "ink",
    "--sprite",
    "fx/ink",
    "--blend",
    "alpha",
    "--size-from",
    5,
    "--size-to",
    5,
  );
  particle(2, boom, "render", "--frame", 0, "--size", 8);
  const parts = ["actions.json", "particle-2d.config.json", "frame.png", "system.json"].map((name) => join(boom, name));

  await dropFiles(page, [boom], MIDDLE);
  await assertPlays(page, "boom/system.json", BLUE);
  await choose(page, "Open files", [...parts, join(boom, "ink.png")]);
  await assertPlays(page, /^system\.json/, RED);
  await choose(page, "Open folder", boom);
  await assertPlays(page, "boom/system.json", BLUE);
  await dropFiles(page, [...parts, join(boom, "fx")], MIDDLE);
  await assertPlays(page, /^system\.json/, BLUE);
  assert.equal(await page.locator(".banner:visible").count(), 0);

  assert.equal(runViewer(boom, "--export", "../page.html").status, 0);
  const exported = await visit(t, pathToFileURL(join(folder, "page.html")).href);
  await dropFiles(exported, [boom], MIDDLE);
  await assertPlays(exported, "boom/system.json", BLUE);
});

test("a folder of several effects offers each, even if the first is broken", async (t) => {
  const { page } = await view(t, {});
  const files = { "all/system.json": "{", "all/red/hit.json": inked("ink"), "all/red/ink.png": tile(RED) };
  await drop(page, { ...files, "all/blue/system.json": inked("ink"), "all/blue/ink.png": tile(BLUE) }, ["all"]);
  await shows(page, "#refusal", "all/system.json:1: [malformed] the file ends early");
  await page.selectOption("#effects", "all/red/hit.json");
  await assertPlays(page, "all/red/hit.json", RED);
  await page.selectOption("#effects", "all/blue/system.json");
  await assertPlays(page, "all/blue/system.json", BLUE);
});

test("a sprite can come afterwards, for a watched, an opened or an exported effect", async (t) => {
  const { page, folder } = await view(t, { "system.json": inked("ink") });
  const cure = async (own, give, rgb) => {
    await shows(own, "#warnings", "there is no file");
    await scrub(own, 100);
    await give();
    await own.locator("#warnings").waitFor({ state: "hidden" });
    assert.equal(await isPlaying(own), false);
    await assertCentre(own, rgb);
  };
  assert.equal(runViewer(folder, "--export", "page.html").status, 0);
  const exported = await visit(t, pathToFileURL(join(folder, "page.html")).href);
  await cure(
    exported,
    () => choose(exported, "Open files", join(folderWith({ "ink.png": tile(RED) }), "ink.png")),
    RED,
  );

  await cure(page, () => drop(page, { "ink.png": tile(RED) }), RED);
  save(folder, "system.json", JSON.stringify(dot({ sprite: "ink", blend: "alpha" }, { name: "edited" })));
  await shows(page, "#emitters", "edited");
  await assertCentre(page, RED);
  save(folder, "ink.png", "the file on disk takes over");
  await shows(page, "#warnings", "is not a PNG");

  await drop(page, { "other.json": Buffer.from(`\uFEFF${JSON.stringify(inked("fx/ink"))}`, "utf16le") });
  await cure(page, () => drop(page, { "fx/ink.png": tile(BLUE) }, ["fx"]), BLUE);
});

test("an erosion map can be dropped, and is watched", async (t) => {
  const red = dot(
    { ...colors("#c80000"), sprite: "square", blend: "alpha" },
    { material: { ...erosion(0.5), erodeMap: "rot" } },
  );
  const { page, folder } = await view(t, { "system.json": red });
  await shows(page, "#warnings", 'The erosion map "rot" is not used');
  await scrub(page, 100);
  await assertCentre(page, RED);
  await drop(page, { "rot.png": tile([0, 0, 0]) });
  await page.locator("#warnings").waitFor({ state: "hidden" });
  await assertCentre(page, DARK);
  save(folder, "rot.png", "the file on disk takes over");
  await shows(page, "#warnings", "is not a PNG");
});

test("what cannot be used is explained, and the effect plays on", async (t) => {
  const { page } = await view(t, {});
  await drop(page, { "ink.png": tile(RED) });
  await shows(page, "#refusal", "open its system.json first");
  await drop(page, { "good.json": inked("fx/ink"), "ink.PNG": tile(BLUE) });
  const log = [{ op: "set_timeline", looping: true }];
  for (const [files, names, message] of [
    [{ "bad.json": '{\n"fps": 30,\n}' }, undefined, "bad.json:3: /fps: [malformed] JSON allows no trailing comma"],
    [{ "actions.json": log }, undefined, "actions.json: [malformed] this is a log or a config"],
    [{ "new/actions.json": log }, ["new"], "no system.json among these files; run render"],
    [{ "ink.jpg": "" }, undefined, "ink.jpg is not a PNG"],
    [{ "pink.png": tile(RED) }, undefined, "pink.png is not a sprite of this effect, which names fx/ink.png"],
  ]) {
    await drop(page, files, names);
    await shows(page, "#refusal", message);
  }
  await assertPlays(page, "good.json", BLUE);
  await drop(page, { "ink.png": toPng({ width: 4097, height: 1, data: new Uint8Array(4 * 4097) }) });
  await shows(page, "#warnings", "is 4097x1 pixels, past the limit");
});

test("an opened file starts afresh and is not called watched, and a render or a click goes back", async (t) => {
  const system = effect([solid("red", "#800000"), solid("blue", "#000080")]);
  const { page, folder } = await view(t, { "system.json": system });
  const state = async () => ({
    link: await page.textContent("#link"),
    playing: await isPlaying(page),
    solos: await page.locator("#emitters [aria-pressed=true]").count(),
    seed: await page.inputValue("#seed"),
  });
  const afterMeddling = async (open, name) => {
    await scrub(page, 100);
    await press(page, "blue");
    await press(page, "Reseed");
    await open();
    await shows(page, "h1", name);
    return state();
  };
  const fresh = { link: "Watching", playing: true, solos: 0, seed: "0" };
  const openOther = () => drop(page, { "other.json": system });
  // The same bytes, as when nothing was edited between two renders.
  const render = () => save(folder, "system.json", readFileSync(join(folder, "system.json")));

  assert.deepEqual(await afterMeddling(openOther, "other.json"), { ...fresh, link: "Opened file" });
  assert.deepEqual(await afterMeddling(render, "system.json"), fresh);
  await afterMeddling(openOther, "other.json");
  assert.deepEqual(await afterMeddling(() => press(page, "Back to system.json"), "system.json"), fresh);
});
