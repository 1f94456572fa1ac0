// The keyboard, the timeline, the view and the banners.
import assert from "node:assert/strict";
import { test } from "node:test";
import { dot, effect, fountain } from "../../test/support/effects.js";
import { assertNear } from "../../test/support/pictures.js";
import { DIMENSIONS, isPlaying, picture, press, save, scrub, shows, solid, view } from "./support.js";

const RED = effect([solid("red", "#ff0000")]);
const showsFrame = (page, frame, last) => shows(page, "#frame", new RegExp(`^Frame\\s+${frame} / ${last}$`));

/** The centre and the width of what is red, in pixels of the stage. */
async function redSquare(page) {
  const { width, data } = await picture(page);
  const xs = new Set();
  const ys = new Set();
  for (let pixel = 0; pixel < data.length / 4; pixel++) {
    if (data[4 * pixel] < 200 || data[4 * pixel + 1] > 90) continue;
    xs.add(pixel % width);
    ys.add(Math.floor(pixel / width));
  }
  const middle = (values) => (Math.min(...values) + Math.max(...values)) / 2;
  return { x: middle(xs), y: middle(ys), side: xs.size };
}

test("shortcuts work after each control has been used, and repeat no click", async (t) => {
  const { page } = await view(t, { "system.json": RED });
  const type = (text) => page.click("#seed", { clickCount: 3 }).then(() => page.keyboard.type(text));
  const pickSpeed = async () => {
    await page.click("#speed");
    for (const key of ["ArrowUp", "Enter"]) await page.keyboard.press(key);
  };
  const settings = () =>
    Promise.all([
      page.inputValue("#seed"),
      page.inputValue("#speed"),
      page.getAttribute("#emitters button", "aria-pressed"),
    ]);
  const clicks = ["Replay", "Reseed", /^red/, "Next frame", "Black", "Zoom in"].map((name) => () => press(page, name));
  for (const use of [...clicks, () => type("42"), () => type("7\n"), pickSpeed, () => page.click("#scrub")]) {
    await scrub(page, 500);
    await use();
    const before = [await isPlaying(page), await settings()];
    await page.keyboard.press("Space");
    assert.deepEqual([!(await isPlaying(page)), await settings()], before);
  }
  assert.deepEqual(await settings(), ["7", "0.5", "true"]);
  for (const use of [() => type("9\n"), pickSpeed]) {
    await scrub(page, 500);
    await use();
    await page.keyboard.press("ArrowRight");
    await showsFrame(page, 11, 20);
  }
  await type("3");
  await page.keyboard.press("Shift+R");
  await page.keyboard.press("a");
  assert.deepEqual([await isPlaying(page), await settings()], [true, ["3", "0.25", "false"]]);
});

test("Tab reaches every control, and Space then presses it", async (t) => {
  const { page } = await view(t, { "system.json": RED });
  await shows(page, "#emitters", "red");
  const controls = await page.locator(":is(button, input, select, summary):visible").count();
  await page.evaluate(() => {
    globalThis.reached = new Set();
    addEventListener("focusin", ({ target }) => globalThis.reached.add(target));
  });
  for (let count = 0; count < controls; count++) {
    await page.keyboard.press("Tab");
    if (await page.locator("#emitters :focus").count()) await page.keyboard.press("Space");
  }
  assert.equal(await page.evaluate(() => globalThis.reached.size), controls);
  assert.deepEqual(
    [await page.getAttribute("#emitters button", "aria-pressed"), await isPlaying(page)],
    ["true", true],
  );
});

test("frames are numbered as render numbers them, and steps cross a loop's seam but not a one-shot's ends", async (t) => {
  const { page, folder } = await view(t, { "system.json": { ...fountain(50), fps: 30 } });
  await scrub(page, 0);
  const first = await picture(page);
  await press(page, "Previous frame");
  await showsFrame(page, 29, 29);
  await shows(page, "#time", "0.97 /");
  assert.equal((await picture(page)).data.equals(first.data), false);
  await press(page, "Next frame");
  await showsFrame(page, 0, 29);
  assert.equal((await picture(page)).data.equals(first.data), true);

  save(folder, "system.json", JSON.stringify(RED));
  await showsFrame(page, 0, 20);
  for (const key of ["ArrowLeft", "ArrowRight"]) await page.keyboard.press(key);
  await showsFrame(page, 1, 20);
  await scrub(page, 1000);
  for (const key of ["ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
  await showsFrame(page, 19, 20);
});

test("in 2D, a drag pans, the wheel zooms about the pointer, and a pinch zooms", async (t) => {
  const { page, folder } = await view(t, { "system.json": RED }, { hasTouch: true });
  await scrub(page, 100);
  const top = (await page.locator("#stage").boundingBox()).y;
  const home = await redSquare(page);
  const assertAt = async (right, down, zoom) =>
    assertNear(Object.values(await redSquare(page)), [home.x + right, home.y + down, home.side * zoom], 4);

  await page.mouse.move(100, 200);
  await page.mouse.down();
  await page.mouse.move(140, 170);
  await page.mouse.up();
  await assertAt(40, -30, 1);
  await page.mouse.move(home.x + 60, top + home.y - 30);
  await page.mouse.wheel(0, -400);
  await shows(page, "#zoom", "200%");
  await assertAt(20, -30, 2);
  save(folder, "system.json", JSON.stringify(effect([solid("edited", "#ff0000")])));
  await shows(page, "#emitters", "edited");
  await assertAt(20, -30, 2);
  await page.mouse.dblclick(100, 200);
  await assertAt(0, 0, 1);

  const session = await page.context().newCDPSession(page);
  const touch = (type, ...xs) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: xs.map((x) => ({ x: home.x + x, y: top + home.y })),
    });
  await touch("touchStart", -30, 30);
  await touch("touchMove", -90, 90);
  await touch("touchEnd");
  await assertAt(0, 0, 3);
});

for (const [name, shape] of DIMENSIONS) {
  test(`in ${name}, keys and buttons move the view`, async (t) => {
    const { page } = await view(t, { "system.json": shape(RED) });
    await scrub(page, 100);
    const home = await redSquare(page);
    await page.keyboard.press("+");
    await press(page, "Zoom in");
    await shows(page, "#zoom", "156%");
    assertNear((await redSquare(page)).side, home.side * 1.5625, 3);
    const zoomed = await picture(page);
    await page.keyboard.press("Shift+ArrowLeft");
    assert.equal((await picture(page)).data.equals(zoomed.data), false);
    await page.keyboard.press("f");
    assert.deepEqual(await redSquare(page), home);
  });
}

test("a banner closes, and comes back only with news", async (t) => {
  const { page, folder } = await view(t, { "system.json": dot({ sprite: "lost" }) });
  await page.locator("#warnings").getByRole("button", { name: "Close" }).click();
  save(folder, "system.json", JSON.stringify(dot({ sprite: "lost" }, { name: "edited" })));
  await shows(page, "#emitters", "edited");
  assert.equal(await page.isVisible("#warnings"), false);
  for (let attempt = 0; attempt < 2; attempt++) {
    save(folder, "system.json", "{");
    await shows(page, "#error", "ends early");
    await page.keyboard.press("Escape");
    assert.equal(await page.isVisible("#error"), false);
  }
});

test("from 320 px up, the timeline is wide enough to use, and no control is cut off or covered", async (t) => {
  const { page } = await view(t, { "system.json": { ...fountain(50), durationMs: 12_000, fps: 60 } });
  await scrub(page, 11_000);
  for (const width of [320, 480, 681, 921, 1280]) {
    await page.setViewportSize({ width, height: 568 });
    assert.ok((await page.locator("#scrub").boundingBox()).width >= 240, `the timeline at ${width}`);
    const faulty = await page
      .locator(":is(header, footer) :is(button, input, select, output):visible")
      .evaluateAll((all) =>
        all.flatMap((control) => {
          const { left, right, top, height } = control.getBoundingClientRect();
          const isOnTop = [left + 2, right - 2].every((x) =>
            control.contains(document.elementFromPoint(x, top + height / 2)),
          );
          return isOnTop && control.scrollWidth <= control.clientWidth ? [] : control.id;
        }),
      );
    assert.deepEqual([faulty, await page.evaluate(() => document.documentElement.scrollWidth)], [[], width]);
  }
});
