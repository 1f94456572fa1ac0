import assert from "node:assert/strict";
import { test } from "node:test";
import { ParticleSimulator } from "particle-runtime";
import { Quaternion, Vector3 } from "three";
import { dot, fountain, in3d } from "../../test/support/effects.js";
import { assertNear } from "../../test/support/pictures.js";

const rising = dot({}, { speed: 10, coneAngle: 0 });
const xs = (simulator) => simulator.capture().map(({ position }) => position[0]);

function trailer(leaveBehind) {
  const simulator = new ParticleSimulator(fountain(1000, { speed: 0 }), { leaveBehind, placement: {} });
  simulator.step(100);
  return simulator;
}

test("a placement moves, turns and scales the effect about the field's centre", () => {
  const placement = { position: [200, 300], rotation: Math.PI / 2, scale: 2 };
  const simulator = new ParticleSimulator(rising, { placement });
  simulator.step(500);
  const [{ position, velocity, size }] = simulator.capture();
  assertNear([...position, ...velocity, size], [190, 300, 0, -20, 0, 0, 10], 1e-3);
  simulator.place({ anchor: [50, 55] });
  assertNear(simulator.capture()[0].position, [200, 300, 0], 1e-3);
});

test("it takes three.js vectors and quaternions", () => {
  const rotation = new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), Math.PI / 2);
  const simulator = new ParticleSimulator(in3d(rising), { placement: { position: new Vector3(1, 2, 3), rotation } });
  simulator.step(500);
  assertNear(simulator.capture()[0].position, [1, 2, 8], 1e-3);
});

test("a placement that is not finite is ignored, and spoils no later one", () => {
  const simulator = new ParticleSimulator(dot(), { placement: { position: [1, 2] } });
  simulator.place({ position: [NaN, 0] });
  simulator.place({ scale: 2 });
  assert.deepEqual([simulator.capture()[0].position, simulator.capture()[0].size], [[1, 2, 0], 10]);
});

test("a moving effect carries its particles", () => {
  const simulator = trailer(false);
  simulator.place({ position: [100, 0] });
  simulator.step(100);
  assert.deepEqual(new Set(xs(simulator)), new Set([100]));
});

test("or leaves them behind, with no gaps in its trail", () => {
  const simulator = trailer(true);
  for (const x of [100, 200]) {
    simulator.place({ position: [x, 0] });
    simulator.step(100);
  }
  const trail = xs(simulator).toSorted((a, b) => a - b);
  assertNear([trail[0], trail.at(-1)], [0, 200], 1.01);
  assertNear(Math.max(...trail.slice(1).map((x, index) => x - trail[index])), 1, 0.01);
});

test("teleporting, or restarting elsewhere in either order, leaves nothing in between", () => {
  const there = { position: [100, 0] };
  const moves = [
    [(own) => own.teleport(there), [0, 100]],
    [(own) => [own.place(there), own.reset()], [100]],
    [(own) => [own.reset(), own.place(there)], [100]],
  ];
  for (const [move, expected] of moves) {
    const simulator = trailer(true);
    move(simulator);
    simulator.step(100);
    assert.deepEqual([...new Set(xs(simulator))], expected);
  }
});
