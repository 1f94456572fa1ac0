import assert from "node:assert/strict";
import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch, watchedPage } from "../../test/support/browser.js";
import { burst, colors, dot, effect, emitter, in3d, size } from "../../test/support/effects.js";
import { assertNear, fromPng, toPng } from "../../test/support/pictures.js";
import { folderWith, particle } from "../../test/support/tools.js";
import { runViewer, startViewer } from "../../test/support/viewer.js";

const browser = await launch();
after(() => browser.close());

const DARK = [0x14, 0x14, 0x1a];
const tile = (rgb) => toPng({ width: 1, height: 1, data: [...rgb, 255] });
const solid = (name, color) => dot({ ...colors(color), sprite: "square" }, { name }).emitters[0];

async function visit(t, url) {
  const page = await watchedPage(browser, { viewport: { width: 800, height: 500 } });
  t.after(async () => {
    await page.close();
    const expected = /drawn as a disc|ERR_INCOMPLETE_CHUNKED_ENCODING/;
    assert.deepEqual(
      page.problems.filter((problem) => !expected.test(problem)),
      [],
    );
  });
  await page.goto(url);
  return page;
}

async function view(t, files) {
  const folder = folderWith(files);
  const viewer = await startViewer(t, folder);
  return { folder, ...viewer, page: await visit(t, viewer.url) };
}

const shows = (page, selector, text) => page.locator(selector).filter({ hasText: text }).waitFor();

async function scrub(page, timeMs) {
  await page.locator("body:not(.empty) #scrub").fill(String(timeMs));
  await shows(page, "#time", `${(timeMs / 1000).toFixed(2)} /`);
}

async function picture(page) {
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  return fromPng(await page.locator("#stage").screenshot());
}

async function assertCentre(page, rgb) {
  const { width, height, data } = await picture(page);
  // Just aside, since an edge of a 3D field runs through the centre.
  const at = (Math.floor(height / 2) * width + Math.floor(width / 2) + 3) * 4;
  assertNear([...data.subarray(at, at + 3)], rgb, 2);
}

for (const [name, shape] of [
  ["2D", (system) => system],
  ["3D", in3d],
]) {
  test(`in ${name}, it scrubs, solos and changes background`, async (t) => {
    const system = effect([solid("red", "#800000"), { ...solid("blue", "#000080"), ...burst(1, 400) }]);
    const { page } = await view(t, { "system.json": shape(system) });
    await shows(page, "#facts", name);
    await page.getByRole("button", { name: "Black" }).click();
    await scrub(page, 200);
    await assertCentre(page, [128, 0, 0]);
    await scrub(page, 600);
    await assertCentre(page, [128, 0, 128]);
    assert.match(await page.textContent("aside"), /2 of 10,000\s+Up to 2 at once/);
    assert.equal(await page.textContent("#time"), "0.60 / 1.40 s");
    await page.getByRole("button", { name: "blue" }).click();
    await assertCentre(page, [0, 0, 128]);
  });
}

test("it pauses, steps, reseeds, orbits and replays", async (t) => {
  const { page } = await view(t, { "system.json": in3d(effect([emitter({ particle: size(2) })])) });
  await scrub(page, 500);
  const pictures = [];
  const isNew = async () => {
    const { data } = await picture(page);
    return pictures.push(data) === 1 || !data.equals(pictures.at(-2));
  };
  assert.deepEqual([await isNew(), await isNew()], [true, false]);
  await page.getByRole("button", { name: "Reseed" }).click();
  assert.deepEqual([await isNew(), await page.textContent("#time")], [true, "0.50 / 1.00 s"]);
  await page.dragAndDrop("canvas", "canvas", { targetPosition: { x: 100, y: 100 } });
  assert.equal(await isNew(), true);
  await page.keyboard.press("ArrowRight");
  await shows(page, "#time", "0.55 /");
  await page.getByRole("button", { name: "Replay" }).click();
  await shows(page, "#time", /^0\.[0-4]/);
  await page.getByRole("button", { name: "Pause" }).click();
  assert.deepEqual([await isNew(), await isNew()], [true, false]);
});

test("it waits for the file, reloads it and its sprites, and keeps the last good effect", async (t) => {
  const { page, folder } = await view(t, { "ink.png": tile([100, 0, 0]) });
  const save = (name, content) => {
    writeFileSync(join(folder, "saving"), content);
    renameSync(join(folder, "saving"), join(folder, name));
  };
  await shows(page, "#welcome", "No effect yet");
  save("system.json", JSON.stringify(dot({ sprite: "ink", blend: "alpha" })));
  await scrub(page, 100);
  await assertCentre(page, [100, 0, 0]);

  save("system.json", JSON.stringify(dot({}, { lifetimeMs: -1 })));
  await shows(page, "#error", /last good effect.*\/emitters\/0\/lifetimeMs/s);
  await assertCentre(page, [100, 0, 0]);
  save("ink.png", "damaged");
  await shows(page, "#warnings", '"ink" is not a PNG');
  save("ink.png", tile([0, 100, 0]));
  await page.locator("#warnings li").waitFor({ state: "detached" });
  await assertCentre(page, [0, 100, 0]);
  assert.equal(await page.isVisible("#error"), true);

  save("system.json", JSON.stringify(in3d(effect([solid("cured", "#000000")]))));
  await page.locator("#error").waitFor({ state: "hidden" });
  await shows(page, "#emitters", "cured");
});

test("render streams to it, and the effect changes", async (t) => {
  const { page, live } = await view(t, { "system.json": effect([solid("before", "#800000")]) });
  await scrub(page, 100);
  const elsewhere = folderWith({ "particle-2d.config.json": { live } });
  particle(2, elsewhere, "add-emitter", "--name", "after", "--burst", 1, "--lifetime", 900);
  particle(2, elsewhere, "set-particle", "--emitter", "after", "--color-gradient", "#008000@0", "--sprite", "square");
  particle(2, elsewhere, "render");
  await shows(page, "#emitters", "after");
  await shows(page, "#render", "2 operations");
  await assertCentre(page, [DARK[0], DARK[1] + 128, DARK[2]]);
  assert.ok(await page.$eval("#render img", (image) => image.decode().then(() => image.naturalWidth)));
});

test("a dropped system plays with the sprites dropped beside it, and a bad one is explained", async (t) => {
  const { page } = await view(t, {});
  const drop = (files) =>
    page.evaluate(
      (own) => {
        const dataTransfer = new DataTransfer();
        for (const [name, bytes] of own) dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      Object.entries(files).map(([name, bytes]) => [name, [...bytes]]),
    );
  const system = Buffer.from(`\uFEFF${JSON.stringify(dot({ sprite: "fx/ink", blend: "alpha" }))}`, "utf16le");
  await drop({ "ink.png": tile([0, 0, 200]), "dropped.json": system });
  await scrub(page, 100);
  await drop({ "bad.json": Buffer.from("{,") });
  await shows(page, "#error", "bad.json: Malformed");
  await assertCentre(page, [0, 0, 200]);
  assert.equal(await page.textContent("h1"), "dropped.json");
});

test("an exported page plays alone, and names stay text there and in the viewer", async (t) => {
  const names = ["</script><script>document.title='x'</script>", "<img src=x><!--<script>", "$& $` <!-- scripts -->"];
  const lost = names.map((name) => emitter({ name, ...burst(0), particle: { sprite: name } }));
  const file = "<b>&amp;.json";
  const system = effect([dot({ sprite: "ink", blend: "alpha" }).emitters[0], ...lost]);
  const folder = folderWith({ [file]: system, "ink.png": tile([9, 99, 199]) });
  const shared = join(folderWith(), "new", "page.html");
  assert.equal(runViewer(folder, file, "--export", shared).status, 0);

  for (const url of [pathToFileURL(shared).href, (await startViewer(t, folder, [file])).url]) {
    const page = await visit(t, url);
    await scrub(page, 100);
    await assertCentre(page, [9, 99, 199]);
    assert.deepEqual(await page.locator(".name").allTextContents(), ["sparks", ...names]);
    assert.deepEqual([await page.textContent("h1"), await page.title()], [file, `${file} · Particle viewer`]);
    assert.match(await page.textContent("#warnings"), /"<img src=x><!--<script>" has no PNG/);
    assert.deepEqual(await page.evaluate(() => [document.scripts.length, document.images.length]), [2, 1]);
  }
});
