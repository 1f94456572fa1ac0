import assert from "node:assert/strict";
import { test } from "node:test";
import { ParticleSimulator } from "particle-runtime";
import { Euler, Object3D, Quaternion, Vector3 } from "three";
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

/** One particle, at (1, 2, 3) from the field's centre, or at (1, 2) in 2D. */
function offCentre(dimensions, options) {
  const system = dimensions === 3 ? in3d(dot()) : dot();
  system.emitters[0].position = [51, 52, dimensions === 3 ? 53 : 0];
  return new ParticleSimulator(system, options);
}

test("an object, or its parts in any form, places the effect as three.js would", () => {
  const scales = [
    [2, 2, 2],
    [-2, 2, 2],
    [2, -2, -2],
    [-2, -2, -2],
    [1, 2, 4],
    [3, -1, 0.5],
  ];
  for (const [index, order] of ["XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX"].entries()) {
    const object = new Object3D();
    object.position.set(10, 20, 30);
    object.rotation.set(0.3, -1.1, 2, order);
    object.scale.fromArray(scales[index]);
    const { position, rotation, quaternion, scale } = object;
    const arrays = { position: position.toArray(), rotation: rotation.toArray(), scale: scale.toArray() };
    for (const placement of [object, { position, quaternion, scale }, arrays]) {
      const expected = object.localToWorld(new Vector3(1, 2, 3)).toArray();
      assertNear(offCentre(3, { placement }).capture()[0].position, expected, 1e-3);
    }
  }
  const expected = new Vector3(1, 2, 3).applyEuler(new Euler(1, 2, 3)).toArray();
  assertNear(offCentre(3, { placement: { rotation: [1, 2, 3] } }).capture()[0].position, expected, 1e-3);
});

test("in 2D, a scale mirrors or stretches the whole picture, sprites too", () => {
  const corners = (scale, leaveBehind) => offCentre(2, { placement: { scale }, leaveBehind }).frame().quads.slice(0, 8);
  const plain = [...corners(1)];
  for (const [scale, x, y, leaveBehind] of [
    [{ x: -1, y: 1 }, -1, 1, true],
    [new Vector3(2, -2, 1), 2, -2, true],
    [-2, -2, -2, false],
    [[-3, 0.5], -3, 0.5, false],
  ]) {
    const expected = plain.map((value, at) => value * (at < 4 ? x : y));
    assertNear([...corners(scale, leaveBehind)], expected, 1e-3);
  }
});

test("in 3D, particles stay round under an uneven scale", () => {
  const { bounds } = offCentre(3, { placement: { scale: [8, 1, 1] } }).frame();
  assertNear([...bounds], [8 - 20, 2 - 20, 3, 8 + 20, 2 + 20, 3], 1e-3);
});

test("what is no placement throws, names the option, and changes nothing", () => {
  const simulator = new ParticleSimulator(dot(), { placement: { position: [1, 2] }, leaveBehind: true });
  for (const [placement, message] of [
    [{ position: new Object3D() }, /"position" must be \[x, y, z\?\] or .*, not an object of class Object3D/],
    [{ position: { x: 1 } }, /"position" must be .*, not \{ x \}/],
    [{ position: 5 }, /"position" must be/],
    [{ anchor: "centre" }, /"anchor" must be .*, not "centre"/],
    [{ position: [9, 9], rotation: "90deg" }, /"rotation" must be radians/],
    [{ rotation: new Vector3(0, 1, 0) }, /"rotation" must be .*THREE.Euler/],
    [{ rotation: [1, 2] }, /"rotation" must be/],
    [{ rotation: [1, 2, 3, "XXY"] }, /"rotation" must be/],
    [{ scale: "big" }, /"scale" must be a number/],
    [{ scale: { width: 2 } }, /"scale" must be/],
    [{ scale: [2, 1] }, /With "leaveBehind", "scale" must be as large along every axis/],
    [new Vector3(1, 2, 3), /"placement" must be \{ position/],
    [[1, 2], /"placement" must be/],
    [undefined, /"placement" must be/],
  ]) {
    assert.throws(() => simulator.place(placement), message);
    assert.deepEqual(simulator.capture()[0].position, [1, 2, 0]);
  }
});

test("numbers as text, nulls and a game's own keys pass", () => {
  const simulator = new ParticleSimulator(dot());
  simulator.place({ position: ["1", "2"], scale: "2", rotation: null, health: 3, x: 9 });
  simulator.place({ position: null, scale: null });
  assert.deepEqual([simulator.capture()[0].position, simulator.capture()[0].size], [[1, 2, 0], 10]);
});

test("a placement that is not finite is ignored with one warning, and spoils no later one", (t) => {
  const warn = t.mock.method(console, "warn", () => {});
  const simulator = new ParticleSimulator(dot(), { placement: { position: [1, 2] } });
  simulator.place({ position: [NaN, 0] });
  simulator.place({ rotation: new Euler(NaN) });
  assert.equal(warn.mock.callCount(), 1);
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
