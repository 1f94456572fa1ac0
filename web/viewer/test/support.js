// The viewer's page in Chromium, and ways to look at it.
import assert from "node:assert/strict";
import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { launch, watchedPage } from "../../test/support/browser.js";
import { colors, dot, in3d } from "../../test/support/effects.js";
import { assertNear, fromPng, toPng } from "../../test/support/pictures.js";
import { folderWith } from "../../test/support/tools.js";
import { startViewer } from "../../test/support/viewer.js";

export const browser = await launch();
after(() => browser.close());

export const DARK = [0x14, 0x14, 0x1a];
export const DIMENSIONS = [
  ["2D", (system) => system],
  ["3D", in3d],
];
export const tile = (rgb) => toPng({ width: 1, height: 1, data: [...rgb, 255] });
export const solid = (name, color) => dot({ ...colors(color), sprite: "square" }, { name }).emitters[0];

/** Replaces a file in one step, as `render` does. */
export function save(folder, name, content) {
  writeFileSync(join(folder, "saving"), content);
  renameSync(join(folder, "saving"), join(folder, name));
}

export async function visit(t, url, options = {}) {
  const page = await watchedPage(browser, { viewport: { width: 800, height: 500 }, ...options });
  t.after(async () => {
    await page.close();
    const expected = /drawn as a (disc|cube)|has no pattern|net::ERR_(CONNECTION|EMPTY|INCOMPLETE)/;
    assert.deepEqual(
      page.problems.filter((problem) => !expected.test(problem)),
      [],
    );
  });
  await page.goto(url);
  return page;
}

/** Serves a new folder of these files, and opens the page. */
export async function view(t, files, options) {
  const folder = folderWith(files);
  const viewer = await startViewer(t, folder);
  return { folder, ...viewer, page: await visit(t, viewer.url, options) };
}

export const shows = (page, selector, text) => page.locator(selector).filter({ hasText: text }).waitFor();
export const press = (page, name) => page.getByRole("button", { name }).click();
export const isPlaying = async (page) => (await page.getAttribute("#play", "aria-label")) === "Pause";

export async function scrub(page, timeMs) {
  await page.locator("body:not(.empty) #scrub").fill(String(timeMs));
  await shows(page, "#time", `${(timeMs / 1000).toFixed(2)} /`);
}

export async function picture(page) {
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  return fromPng(await page.locator("#stage").screenshot());
}

export async function assertCentre(page, rgb) {
  const { width, height, data } = await picture(page);
  // Just aside, since an edge of a 3D field runs through the centre.
  const at = (Math.floor(height / 2) * width + Math.floor(width / 2) + 3) * 4;
  assertNear([...data.subarray(at, at + 3)], rgb, 2);
}
