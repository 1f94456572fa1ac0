// The Scene switch.
import assert from "node:assert/strict";
import { test } from "node:test";
import { colors, effect, size, solid } from "../../test/support/effects.js";
import { assertCentre, DARK, picture, press, save, scrub, shows, view } from "./support.js";

/** The floor is at half the field's height, so the middle of the stage shows it. */
const onFloor = (system) => ({ ...system, forces: { colliders: [{ shape: "plane", position: [50, 50, 50] }] } });

async function centre(page) {
  const { width, height, data } = await picture(page);
  const at = (Math.floor(height / 2) * width + Math.floor(width / 2) + 3) * 4;
  return [...data.subarray(at, at + 3)];
}

test("it shows a floor that takes light and fades what is soft, and it outlasts a reload", async (t) => {
  const nothing = solid(size(0.001), { position: [10, 90, 10] });
  const { page, folder } = await view(t, { "system.json": onFloor(nothing) });
  const show = async (name, system) => {
    save(folder, "system.json", JSON.stringify(onFloor({ ...system, emitters: [{ ...system.emitters[0], name }] })));
    await shows(page, "#emitters", name);
    return centre(page);
  };
  await scrub(page, 100);
  await assertCentre(page, DARK);
  await press(page, "Scene");
  assert.equal(await page.getAttribute("#scene", "aria-pressed"), "true");
  // The floor's colour, times the square root of the daylight on it.
  await assertCentre(page, [76, 78, 85]);

  const lit = await show(
    "lamp",
    solid(size(0.001), { position: [45, 60, 50], light: { radius: 40, color: "#ff0000" } }),
  );
  assert.ok(lit[0] > 140 && lit[1] < 90, `${lit}`);
  const look = { sprite: "square", blend: "alpha", ...colors("#00ff00"), ...size(8) };
  const soft = await show("puff", solid(look, { position: [54, 54, 54], material: { soft: 14 } }));
  assert.ok(soft[1] > 130 && soft[1] < 210, `${soft}`);
  await page.keyboard.press("g");
  await assertCentre(page, [0, 255, 0]);
});

test("a 2D effect has no such switch", async (t) => {
  const { page } = await view(t, { "system.json": effect() });
  await scrub(page, 100);
  await page.keyboard.press("g");
  assert.deepEqual(
    [await page.isVisible("#scene"), await page.getAttribute("#scene", "aria-pressed")],
    [false, "false"],
  );
});
