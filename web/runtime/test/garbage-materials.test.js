import assert from "node:assert/strict";
import { test } from "node:test";
import { ParticleSimulator } from "particle-runtime";
import { SHADED_LOOKS } from "../../test/support/effects.js";
import { garbage } from "../../test/support/garbage.js";

test("drawing materials, strips and beams allocates nothing in steady state", () => {
  const simulator = new ParticleSimulator({ ...SHADED_LOOKS.strips, loop: true });
  const view = { pixelsPerUnit: 1.5 };
  const seen = new Float64Array(1);
  const frame = () => {
    simulator.step(16.25);
    const { batchMaterials, materials, shading, cells } = simulator.frame(view);
    if (shading) seen[0] += batchMaterials.length + materials.length + shading.length + cells.length;
  };
  const bytes = garbage(frame);
  assert.ok(bytes < 4 && seen[0] > 0, `${bytes} bytes a frame`);
});
