// In a file of its own, since what V8 allocates depends on what else it has run.
import assert from "node:assert/strict";
import { test } from "node:test";
import { getHeapStatistics } from "node:v8";
import { ParticleSimulator } from "particle-runtime";
import { RESTLESS } from "../../test/support/effects.js";

/** The fewest bytes that a frame adds to the JavaScript heap, once it has been optimised. */
function garbage(frame) {
  const rounds = Array.from({ length: 30 }, () => {
    const before = getHeapStatistics().used_heap_size;
    for (let index = 0; index < 2000; index++) frame();
    return (getHeapStatistics().used_heap_size - before) / 2000;
  });
  return Math.min(...rounds.filter((bytes) => bytes >= 0));
}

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
