// The example game, played with the keyboard.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { openGame, watchedPage } from "./support/browser.js";
import { fromPng } from "./support/pictures.js";
import { folderWith, particle, renderStill, ROOT } from "./support/tools.js";

const LANDER = join(ROOT, "examples/lander");
const opened = await openGame();
opened.serve(ROOT);
after(opened.close);

test("its effects are what their scripts give", () => {
  for (const name of ["engine", "hits"]) {
    const folder = folderWith();
    particle(2, folder, "apply", join(LANDER, `${name}.fx`));
    renderStill(2, folder, "--frame", 0);
    assert.equal(readFileSync(join(folder, "system.json"), "utf8"), readFileSync(join(LANDER, `${name}.json`), "utf8"));
  }
});

test("a shot meteor's ore lands on the pad and scores once, and the flame follows the throttle", async () => {
  const page = await watchedPage(opened.page.context().browser(), { viewport: { width: 832, height: 640 } });
  // Seeds and meteors are the same in every run.
  await page.addInitScript(() => void (Math.random = () => 0.25));
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(1000);
  await page.goto(new URL("/examples/lander/index.html", opened.page.url()).href);
  await page.locator("body[data-ready]").waitFor();
  const shown = async (id) => Number(await page.textContent(`#${id}`));
  const count = async (isWanted) => {
    const url = await page.evaluate(() => document.querySelector("canvas").toDataURL());
    const { data } = fromPng(Buffer.from(url.split(",")[1], "base64"));
    return data.filter((_, at) => at % 4 === 0 && isWanted(data[at], data[at + 1], data[at + 2])).length;
  };
  const isFlame = (red, green, blue) => red > 200 && green > 60 && blue < 120;
  const isOre = (red, green, blue) => red < 120 && green > 180 && blue < green;

  await page.clock.runFor(300);
  assert.deepEqual([await count(isOre), await shown("score")], [0, 0]);
  await page.keyboard.press("Space");
  await page.clock.runFor(1500);
  assert.ok((await count(isOre)) > 100);
  await page.clock.runFor(4000);
  const score = await shown("score");
  assert.ok(score >= 4 && score <= 12, `it scored ${score}`);

  assert.equal(await count(isFlame), 0);
  await page.keyboard.down("ArrowUp");
  await page.clock.runFor(1800);
  assert.equal(await shown("throttle"), 100);
  assert.ok((await count(isFlame)) > 300);
  assert.deepEqual(page.problems, []);
});
