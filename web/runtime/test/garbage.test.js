import assert from "node:assert/strict";
import { test } from "node:test";
import { ParticleSimulator } from "particle-runtime";
import { RESTLESS } from "../../test/support/effects.js";
import { garbage } from "../../test/support/garbage.js";

test("moving, stepping and drawing allocate nothing in steady state", () => {
  const simulator = new ParticleSimulator(RESTLESS, { leaveBehind: true, emissionScale: 0.2, onComplete() {} });
  const [view, placement] = [
    { pixelsPerUnit: 5.5, tint: [1, 0.5, 1] },
    { position: Float64Array.of(0, 0), rotation: 0.5 },
  ];
  const seen = new Float64Array(1);
  const frame = () => {
    placement.position[0] += 0.25;
    simulator.place(placement);
    simulator.step(16.25);
    const { quads, colors, uvs, batches, bounds } = simulator.frame(view);
    seen[0] += quads.length + colors.length + uvs.length + batches.length + bounds.length;
  };
  const bytes = garbage(frame);
  const moduleBytes = () => simulator.frame().quads.buffer.byteLength;
  const settled = moduleBytes();
  assert.ok(bytes < 4, `${bytes} bytes a frame`);
  garbage(frame);
  assert.equal(moduleBytes(), settled);
});
