// The control for each parameter.
import assert from "node:assert/strict";
import { test } from "node:test";
import { bind, dot } from "../../test/support/effects.js";
import { assertCentre, DARK, DIMENSIONS, press, save, scrub, shows, view } from "./support.js";

const BOUND = bind({ "/particle/colorGradient": "team * heat", "/position": "at" });
const paramsFor = (z) => [
  { name: "throttle", default: 1, min: 0, max: 1 },
  { name: "heat", expr: "throttle * throttle" },
  { name: "team", color: "#f00" },
  { name: "at", point: [50, 50, z] },
];

for (const [name, inSpace] of DIMENSIONS) {
  test(`in ${name}, each control changes the picture, lasts through a reload, and is reset`, async (t) => {
    const system = inSpace(dot({ sprite: "square", blend: "alpha" }, BOUND));
    system.params = paramsFor(name === "3D" ? 50 : 0);
    system.placement = { anchor: [0, 0, 0], worldSize: 3 };
    const { page, folder } = await view(t, { "system.json": system });
    await scrub(page, 500);
    await assertCentre(page, [255, 0, 0]);

    await page.getByLabel("team").fill("#00ff00");
    await page.getByLabel("throttle slider").fill("0.5");
    await shows(page, ".param", /^heat0.25$/);
    await assertCentre(page, [0, 64, 0]);
    save(folder, "system.json", JSON.stringify({ ...system, fps: 10 }));
    await shows(page, "#frame", /\/ 10$/);
    await assertCentre(page, [0, 64, 0]);

    await page.getByLabel("at y").fill("90");
    await assertCentre(page, DARK);
    await page.getByLabel("at y").fill("50");
    await assertCentre(page, [0, 64, 0]);
    await press(page, "Reset");
    await assertCentre(page, [255, 0, 0]);
    assert.equal(await page.getByLabel("throttle", { exact: true }).inputValue(), "1");
  });
}

test("an effect with none has no such panel", async (t) => {
  const { page } = await view(t, { "system.json": dot() });
  await scrub(page, 0);
  assert.equal(await page.isVisible("#parameters"), false);
});
