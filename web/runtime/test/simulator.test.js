import assert from "node:assert/strict";
import { test } from "node:test";
import { ParticleSimulator } from "particle-runtime";
import {
  burst,
  colors,
  dot,
  effect,
  emitter,
  fountain,
  LOOKS,
  opacity,
  RESTLESS,
  sheet,
} from "../../test/support/effects.js";
import { assertNear } from "../../test/support/pictures.js";

function at(timeMs, system, options = { seed: 1 }) {
  const simulator = new ParticleSimulator(system, options);
  simulator.step(timeMs);
  return simulator;
}

test("it has what existing games use", () => {
  const system = dot({ ...colors("#ff0000"), ...opacity(0.5), stretch: 2 }, { speed: 10, coneAngle: 0 });
  const simulator = at(500, system);
  assert.equal(simulator.system, system);
  assert.deepEqual([simulator.clockMs, simulator.liveCount, simulator.isNonEmpty], [500, 1, true]);
  const [{ position, ...rest }] = simulator.capture();
  assertNear(position, [50, 55, 0], 1e-3);
  assert.deepEqual(rest, { size: 5, color: [1, 0, 0], opacity: 0.5, velocity: [0, 10, 0], stretch: 2 });
  simulator.reset();
  assert.deepEqual([simulator.clockMs, simulator.capture()[0].position], [0, [50, 50, 0]]);
  assert.equal(new ParticleSimulator(effect([])).isNonEmpty, false);
  assert.equal(new ParticleSimulator(effect([emitter(burst(0))])).isNonEmpty, false);
});

test("maxParticles caps it, by default at 10,000", () => {
  const flood = effect([emitter(burst(20_000))]);
  const caps = [undefined, NaN, 50, 50.7, 0, -1, Infinity];
  const counts = caps.map((maxParticles) => at(1, flood, { maxParticles }).liveCount);
  assert.deepEqual(counts, [10_000, 10_000, 50, 50, 0, 0, 20_000]);
});

test("any number is a seed of its own, and reset keeps it", () => {
  const seeds = [0, 1, 2 ** 32, 2 ** 53 - 1, -1, 0.25, 0.5];
  assert.equal(new Set(seeds.map((seed) => JSON.stringify(at(100, effect(), { seed }).capture()))).size, seeds.length);
  const simulator = at(100, effect(), { seed: 5 });
  const first = simulator.capture();
  simulator.reset();
  simulator.step(100);
  assert.deepEqual(simulator.capture(), first);
  simulator.reset(6);
  simulator.step(100);
  assert.deepEqual(simulator.capture(), at(100, effect(), { seed: 6 }).capture());
});

test("with no seed, only an emitter that has one plays as in the preview", () => {
  const system = effect([emitter({ seed: 3 }), emitter({ name: "free" })]);
  const simulator = at(100, system, {});
  const first = simulator.capture();
  simulator.reset();
  simulator.step(100);
  assert.deepEqual(first.slice(0, 100), at(100, system, { seed: 0 }).capture().slice(0, 100));
  assert.deepEqual(simulator.capture().slice(0, 100), first.slice(0, 100));
  assert.notDeepEqual(simulator.capture().slice(100), first.slice(100));
});

test("the state is the same however time is cut, and seek goes both ways", () => {
  const expected = at(2500, RESTLESS).capture();
  const simulator = at(0, RESTLESS);
  for (let step = 0; step < 200; step++) simulator.step(12.5);
  assert.deepEqual(simulator.capture(), expected);
  simulator.seek(9000);
  simulator.seek(2500);
  assert.deepEqual(simulator.capture(), expected);
});

test("a zero, negative, NaN or hour-long step is harmless", () => {
  const simulator = at(500, fountain(100));
  const before = simulator.capture();
  for (const step of [0, -5, NaN, Infinity, undefined]) simulator.step(step);
  simulator.seek(NaN);
  assert.deepEqual([simulator.clockMs, simulator.capture()], [500, before]);
  simulator.step(3_600_000);
  assert.deepEqual([simulator.clockMs, simulator.liveCount], [3_600_500, 100]);
});

test("a loop can start in its steady state, and repeat exactly", () => {
  assert.equal(at(0, fountain(100), { prewarm: true }).liveCount, 100);
  const shown = (timeMs) => at(timeMs, fountain(100), { seed: 0, periodic: true }).capture();
  assert.deepEqual(shown(1250), shown(250));
});

test("stop drains a loop, and completion is reported once a play", () => {
  let completions = 0;
  const simulator = at(2000, fountain(100), { onComplete: () => completions++ });
  simulator.stop();
  simulator.step(500);
  assert.deepEqual([simulator.liveCount, simulator.isFinished, completions], [50, false, 0]);
  simulator.step(501);
  simulator.step(100);
  assert.deepEqual([simulator.liveCount, simulator.isFinished, completions], [0, true, 1]);
  simulator.reset();
  simulator.step(100);
  simulator.stop();
  simulator.step(5000);
  assert.equal(completions, 2);
});

test("a late burst is not finished before it fires, and a callback may restart the play", () => {
  const simulator = at(100, effect([emitter(burst(5, 600))]));
  assert.equal(simulator.isFinished, false);
  simulator.onComplete = () => simulator.reset();
  simulator.step(2000);
  simulator.step(2000);
  assert.equal(simulator.clockMs, 0);
});

test("emissionScale thins it", () => {
  assert.equal(at(1, effect(), { emissionScale: 0.25 }).liveCount, 25);
  const simulator = at(1000, fountain(400));
  simulator.emissionScale = 0.5;
  simulator.step(2000);
  assertNear(simulator.liveCount, 200, 1);
});

test("a system that a game scales, or changes in place, plays as it now is", () => {
  const system = effect([emitter({ ...burst(10.4), seed: -2.5 })], {
    field: { width: 0.3, height: 70.5 },
    durationMs: 99.9,
  });
  assert.equal(at(1, system).liveCount, 10);
  system.emitters[0].emission.count *= 2;
  assert.equal(at(1, system).liveCount, 21);
  assert.equal(system.emitters[0].emission.count, 20.8);
});

test("a malformed system throws an error that names the JSON path", () => {
  const cases = [
    [effect([emitter({ shape: "blob" })]), /\/emitters\/0\/shape: unknown variant `blob`/],
    [effect([emitter(), emitter({ speed: NaN })]), /\/emitters\/1\/speed: .*NaN/],
    [effect([emitter({ lifetimeMs: -1 })]), /\/emitters\/0\/lifetimeMs: must be 0 or more/],
    [dot(colors("red")), /\/emitters\/0\/particle\/colorGradient\/0\/color: "red" is not a colour/],
    [effect([emitter({ position: undefined })]), /\/emitters\/0: missing field `position`$/],
    [null, /Malformed particle system: \/: /],
    [undefined, /expected the parsed object/],
    [JSON.stringify(effect()), /expected the parsed object/],
  ];
  for (const [system, message] of cases) assert.throws(() => new ParticleSimulator(system), message);
  assert.equal(at(1, effect()).liveCount, 100);
});

test("frame gives the documented layout", () => {
  const simulator = at(0, dot({ ...colors("#ff8000"), ...opacity(0.2), blend: "alpha", intensity: 2, sprite: "star" }));
  const frame = simulator.frame();
  assert.deepEqual([frame.quadCount, frame.batchCount], [1, 1]);
  assert.deepEqual([...frame.quads.subarray(0, 12)], [40, 60, 60, 40, 40, 40, 60, 60, 0, 0, 0, 0]);
  assert.deepEqual([...frame.colors.subarray(48, 56)], [255, 128, 0, 51, 255, 128, 0, 51]);
  assert.deepEqual([...frame.uvs.subarray(28, 32)], [0, 0, 65_535, 65_535]);
  assert.deepEqual([...frame.batches.subarray(0, 6)], [0, 1, 1, 1, 1, 2]);
  assert.deepEqual([...frame.bounds], [40, 40, 0, 60, 60, 0]);
  assert.equal(simulator.frame({ tint: [0, 1, 1], unitRadius: 1 }), frame);
  assert.deepEqual([frame.quads[0], frame.colors[48]], [45, 0]);
  assert.equal(simulator.frame({ hidden: [true] }).quadCount, 0);
});

test("a frame outlives other simulators' frames, and the growth of memory", () => {
  const frame = at(0, dot()).frame();
  const before = frame.quads.buffer;
  at(1, effect([emitter(burst(100_000))]), { maxParticles: Infinity }).frame();
  assert.notEqual(frame.quads.buffer, before);
  assert.deepEqual([frame.quads[0], frame.colors[51], frame.uvs[31], frame.batches[1]], [40, 255, 65_535, 1]);
});

test("a sprite is the supplied one, else the built-in, else the disc with one warning", (t) => {
  const warn = t.mock.method(console, "warn", () => {});
  const own = sheet();
  const [disc, ...builtins] = at(0, LOOKS.builtins).sprites({ "star.png": own });
  assert.deepEqual([disc, builtins.map((pixels) => pixels.width)], [null, [128, 128, 128, 128, 96, 128, 128, 128]]);
  const lost = at(0, dot({ sprite: "constructor" }));
  assert.deepEqual([lost.sprites(), lost.sprites(), warn.mock.callCount()], [[null, null], [null, null], 1]);
  assert.throws(() => lost.sprites({ constructor: { ...own, width: 3 } }), /needs 3 × 80 × 4 bytes/);
  assert.throws(() => lost.sprites({ constructor: { width: 0, height: 0 } }), /wait until it has loaded/);
});
