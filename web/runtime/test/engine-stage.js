// A 2D engine's scene in Chromium, for each test to fill. A test fails if it leaves a warning or an error unread.
import assert from "node:assert/strict";
import { after, afterEach } from "node:test";
import { openGame } from "../../test/support/browser.js";
import { colors, dot } from "../../test/support/effects.js";

const opened = await openGame({ webgpu: true });
export const { page, serve } = opened;
after(opened.close);
// PixiJS warns of its own masks' and filters' buffers as a WebGPU renderer is destroyed.
const isOurs = (problem) => !problem.includes("'bufferResource' was destroyed");
afterEach(() => assert.deepEqual(page.problems.splice(0).filter(isOurs), []));

let lastName;

/** A solid square, 20 a side, that covers what is behind it. */
export const square = (color, look = {}, overrides = {}) =>
  dot({ sprite: "square", blend: "alpha", ...colors(color), ...look }, overrides);

/**
 * Runs `script` with an engine of 200×200 pixels on black, as engines.js gives it. `see` renders and returns a pixel,
 * and `extent` the box around what is not black.
 */
export async function inEngine(name, given, script, options = {}) {
  // PixiJS keeps shaders that suit only the first kind of renderer in a page.
  if (name !== lastName) await opened.reload();
  lastName = name;
  return page.evaluate(`(async () => {
    const { startEngine, PIXI, Phaser } = await game.engines();
    const options = { width: 200, height: 200, background: "#000000", ...${JSON.stringify(options)} };
    const engine = await startEngine("${name}", options);
    const see = (x, y) => (engine.render(), game.pixel(engine.canvas, x, y).slice(0, 3));
    const extent = () => (engine.render(), game.extent(engine.canvas));
    try {
      return await (${script})({ ...engine, see, extent, PIXI, Phaser }, ${JSON.stringify(given)});
    } finally {
      engine.close();
    }
  })()`);
}
