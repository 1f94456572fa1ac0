import assert from "node:assert/strict";
import { test } from "node:test";
import { ParticleSimulator } from "particle-runtime";
import { rate, solid, together } from "../../test/support/effects.js";
import { garbage } from "../../test/support/garbage.js";

test("drawing meshes, lights and soft quads allocates nothing in steady state", () => {
  const system = together(
    solid({ mesh: "rock", spin3d: 90 }, { ...rate(40), light: { radius: 20 } }),
    solid({ mesh: "cone", blend: "alpha", sprite: "smoke" }, rate(10)),
    solid({}, rate(10)),
  );
  const simulator = new ParticleSimulator({ ...system, loop: true }, { prewarm: true });
  const view = { pixelsPerUnit: 1.5, meshes: true, scenery: true, soft: 2.5 };
  const seen = new Float64Array(1);
  const frame = () => {
    simulator.step(16.25);
    const list = simulator.frame(view);
    seen[0] += list.instances.length + list.instanceColors.length + list.instanceShading.length;
    seen[0] += list.instanceCells.length + list.meshBatches.length + list.meshMaterials.length;
    seen[0] += list.batchSoft.length + (list.lights?.length ?? 0);
  };
  const bytes = garbage(frame);
  const moduleBytes = () => simulator.frame(view).instances.buffer.byteLength;
  const settled = moduleBytes();
  assert.ok(bytes < 4, `${bytes} bytes a frame`);
  garbage(frame);
  assert.equal(moduleBytes(), settled);
});
