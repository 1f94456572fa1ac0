import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch, watchedPage } from "../../test/support/browser.js";
import { burst, dot, effect, emitter, in3d, size } from "../../test/support/effects.js";
import { folderWith, particle } from "../../test/support/tools.js";
import { runViewer, startViewer } from "../../test/support/viewer.js";
import {
  assertCentre,
  browser,
  DARK,
  DIMENSIONS,
  picture,
  press,
  save,
  scrub,
  shows,
  solid,
  tile,
  view,
  visit,
} from "./support.js";

for (const [name, shape] of DIMENSIONS) {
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
    await press(page, "Show all");
    await assertCentre(page, [128, 0, 128]);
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
  await shows(page, "#welcome", "No effect yet");
  save(folder, "system.json", JSON.stringify(dot({ sprite: "ink", blend: "alpha" })));
  await scrub(page, 100);
  await assertCentre(page, [100, 0, 0]);

  save(folder, "system.json", JSON.stringify(dot({}, { lifetimeMs: -1 })));
  await shows(page, "#error", /last good effect.*\/emitters\/0\/lifetimeMs/s);
  await assertCentre(page, [100, 0, 0]);
  save(folder, "ink.png", "damaged");
  await shows(page, "#warnings", '"ink.png" is not a PNG');
  save(folder, "ink.png", tile([0, 100, 0]));
  await page.locator("#warnings li").waitFor({ state: "detached" });
  await assertCentre(page, [0, 100, 0]);
  assert.equal(await page.isVisible("#error"), true);

  save(folder, "system.json", JSON.stringify(in3d(effect([solid("cured", "#000000")]))));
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

test("a stream with the wrong token is reported in the page, until one has the right token", async (t) => {
  const { page, live } = await view(t, { "system.json": effect([solid("before", "#800000")]) });
  const render = (token) => {
    const elsewhere = folderWith({ "particle-2d.config.json": { live: { ...live, token } } });
    particle(2, elsewhere, "add-emitter", "--name", "after", "--burst", 1, "--lifetime", 900);
    particle(2, elsewhere, "render", "--frame", 0, "--size", 8);
  };
  render("outdated");
  await shows(page, "#dropped", "dropped a stream with a wrong token");
  assert.doesNotMatch(await page.innerText("body"), new RegExp(`outdated|${live.token}`));
  render(live.token);
  await shows(page, "#emitters", "after");
  assert.equal(await page.isVisible("#dropped"), false);
});

test("restarted on a missing file, it shows nothing of the old effect", async (t) => {
  const { page, url, stop, folder } = await view(t, { "system.json": effect([solid("old", "#800000")]) });
  await scrub(page, 100);
  await stop();
  await shows(page, "#link", "Disconnected");
  await startViewer(t, folder, ["later.json", "--port", new URL(url).port]);
  await shows(page, "#welcome", /No effect yet.*later\.json/s);
  const left = [
    await page.textContent("h1"),
    await page.textContent("#emitters"),
    await page.locator("canvas").count(),
  ];
  assert.deepEqual(left, ["Particle viewer", "", 0]);
  save(folder, "later.json", JSON.stringify(effect([solid("new", "#008000")])));
  await shows(page, "#emitters", "new");
  assert.deepEqual(
    [await page.textContent("#link"), await page.getAttribute("#play", "aria-label")],
    ["Watching", "Pause"],
  );
});

test("the effect is sent once, so it plays through while the page keeps asking", async (t) => {
  const { page } = await view(t, { "system.json": effect() });
  await shows(page, "#emitters", "sparks");
  for (let count = 0; count < 2; count++) await page.waitForResponse("**/events");
  await shows(page, "#time", /^(0\.[89]|1\.0)/);
  assert.equal(await page.textContent("#link"), "Watching");
});

test("eight tabs all play, and all follow the file", async (t) => {
  const folder = folderWith({ "system.json": effect([solid("first", "#800000")]) });
  const { url } = await startViewer(t, folder);
  // Only tabs of one context share the browser's six connections.
  const context = await browser.newContext({ viewport: { width: 320, height: 320 } });
  t.after(() => context.close());
  for (let count = 0; count < 8; count++) {
    const tab = await context.newPage();
    await tab.goto(url);
    await scrub(tab, 100);
  }
  save(folder, "system.json", JSON.stringify(effect([solid("second", "#800000")])));
  for (const tab of context.pages()) assert.equal(await tab.getByText("second").textContent(), "second");
});

test("without WebGL, an exported 3D page says so and plays from the front", async (t) => {
  const folder = folderWith({ "system.json": in3d(effect([solid("red", "#800000")])) });
  assert.equal(runViewer(folder, "--export", "page.html").status, 0);
  const plain = await launch(["--disable-3d-apis"]);
  t.after(() => plain.close());
  const page = await watchedPage(plain);
  await page.goto(pathToFileURL(join(folder, "page.html")).href);
  await shows(page, "#flat", /no WebGL.*from the front/s);
  assert.doesNotMatch(await page.innerText("body"), /No effect yet/);
  await scrub(page, 100);
  await assertCentre(page, [DARK[0] + 128, DARK[1], DARK[2]]);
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
    assert.match(await page.textContent("#warnings"), /"<img src=x><!--<script>" is not used: there is no file/);
    assert.deepEqual(await page.evaluate(() => [document.scripts.length, document.images.length]), [2, 1]);
  }
});
