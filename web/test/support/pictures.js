import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { ROOT } from "./tools.js";

export const toPng = ({ width, height, data }) => PNG.sync.write({ width, height, data: Buffer.from(data) });
export const fromPng = (bytes) => PNG.sync.read(bytes);
export const fromDataUrl = (url) => fromPng(Buffer.from(url.split(",")[1], "base64"));

/**
 * Compares the pixels that the effect touches in either picture, so that empty space cannot hide a difference. A
 * pixel's error is its worst channel's, out of 255. A failure leaves both pictures in out/web.
 *
 * `mean` bounds the mean error, and all but 1 pixel in 100 must be within `most`.
 */
export function assertAlike(name, actual, expected, background, { mean, most }) {
  assert.deepEqual([actual.width, actual.height], [expected.width, expected.height]);
  const errors = [];
  for (let at = 0; at < actual.data.length; at += 4) {
    const apart = (a, b, from) => Math.max(...[0, 1, 2].map((c) => Math.abs(a[at + c] - b[from + c])));
    if (apart(actual.data, background, 0) + apart(expected.data, background, 0) > 0) {
      errors.push(apart(actual.data, expected.data, at));
    }
  }
  const found = {
    pixels: errors.length,
    mean: Number((errors.reduce((sum, error) => sum + error, 0) / errors.length).toFixed(2)),
    most: Uint8Array.from(errors).toSorted()[Math.floor(errors.length * 0.99)],
  };
  if (found.pixels > 500 && found.mean <= mean && found.most <= most) return found;
  assert.fail(`${name} differs, by ${JSON.stringify(found)}; see ${keepPictures(name, actual, expected)}`);
}

/** Returns the folder that it left them in. */
export function keepPictures(name, actual, expected) {
  const folder = join(ROOT, "out", "web");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${name}.actual.png`), toPng(actual));
  writeFileSync(join(folder, `${name}.expected.png`), toPng(expected));
  return folder;
}

/** Each number is within `tolerance` of its expected one. */
export function assertNear(actual, expected, tolerance) {
  const [found, wanted] = [[actual].flat(), [expected].flat()];
  const isNear =
    found.length === wanted.length && wanted.every((value, at) => Math.abs(found[at] - value) <= tolerance);
  assert.ok(isNear, `${found} is not within ${tolerance} of ${wanted}`);
}
