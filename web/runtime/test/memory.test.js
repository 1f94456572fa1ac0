import assert from "node:assert/strict";
import { test } from "node:test";
import { ParticleSimulator } from "particle-runtime";
import { beam, burst, dot, effect, emitter, fountain, RESTLESS } from "../../test/support/effects.js";

const moduleBytes = () => new ParticleSimulator(dot()).frame().quads.buffer.byteLength;

/** What a game does that builds a simulator every frame. It never yields, so no finalizer can help. */
function flood(count, systemOf) {
  for (let index = 0; index < count; index++) {
    const simulator = new ParticleSimulator(systemOf(index));
    simulator.step(16);
    simulator.frame();
  }
}

test("simulators that are never disposed of do not leak", () => {
  // Were they kept, these would hold over a gigabyte.
  flood(15_000, () => effect([emitter(burst(500))]));
  flood(15_000, (index) => effect([emitter({ speed: index })]));
  assert.ok(moduleBytes() < 64 << 20, `the module holds ${moduleBytes()} bytes`);
});

test("nor do those whose few particles make many quads", () => {
  const bolts = effect([beam({ jitter: 9, forks: 16 }, { ...burst(8), particle: { sprite: "spark", glow: 0.5 } })]);
  flood(3000, () => bolts);
  assert.ok(moduleBytes() < 96 << 20, `the module holds ${moduleBytes()} bytes`);
});

test("one that sat idle through a flood, or was disposed of, carries on exactly", () => {
  const start = () => {
    const simulator = new ParticleSimulator(RESTLESS, { seed: 4, emissionScale: 0.5, placement: { scale: 2 } });
    simulator.step(1200);
    simulator.place({ position: [5, 6] });
    simulator.stop();
    simulator.step(300);
    return simulator;
  };
  const [idle, disposed, unseeded] = [start(), start(), new ParticleSimulator(effect())];
  unseeded.step(100);
  const drawn = unseeded.capture();
  disposed.dispose();
  flood(3000, (index) => effect([emitter({ speed: index })]));
  const fresh = start();
  for (const simulator of [idle, disposed, fresh]) simulator.step(100);
  assert.ok(fresh.liveCount > 20);
  assert.deepEqual([idle.capture(), disposed.capture()], [fresh.capture(), fresh.capture()]);
  assert.deepEqual(unseeded.capture(), drawn);
});

test("a trail, which no replay could restore, outlasts a flood", () => {
  const simulator = new ParticleSimulator(fountain(100), { leaveBehind: true, placement: {} });
  simulator.step(100);
  simulator.place({ position: [100, 0] });
  simulator.step(100);
  const trail = simulator.capture();
  flood(3000, () => effect());
  assert.deepEqual(simulator.capture(), trail);
});
