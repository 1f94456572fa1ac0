import assert from "node:assert/strict";
import { test } from "node:test";
import { ParticleSimulator } from "particle-runtime";
import { DRIVEN } from "../../test/support/effects.js";
import { garbage } from "../../test/support/garbage.js";

test("setting, following, emitting, colliding and reading events allocate nothing in steady state", () => {
  const simulator = new ParticleSimulator(DRIVEN, { worldSpace: true });
  const position = Float64Array.of(0, 20);
  const ground = { shape: "heightField", heights: [0, 2, 1], size: 9, version: 1 };
  const colliders = [{ shape: "sphere", position, radius: 3 }, ground];
  const hit = { position, color: [1, 0, 0] };
  const seen = new Float64Array(1);
  let frames = 0;
  simulator.follow({ position });
  simulator.listen(["collision"]);
  const bytes = garbage(() => {
    position[0] += 0.25;
    simulator.set("throttle", frames++ & 1);
    simulator.set("target", position);
    simulator.setColliders(colliders);
    simulator.emit("sparks", 1, hit);
    simulator.step(16.25);
    seen[0] += simulator.events.count;
    simulator.frame();
  });
  assert.ok(seen[0] > 1000);
  assert.ok(bytes < 4, `${bytes} bytes a frame`);
});
