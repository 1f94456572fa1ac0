// The curves, the colours and Rng.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear } from "../../test/support/pictures.js";
import {
  colorAt,
  easeFraction,
  hexToLinear,
  opacityAt,
  Rng,
  sampleCurve,
  sampleGradient,
  sizeAt,
} from "../dist/index.js";

const WHITE = [1, 1, 1];

test("every ease is clamped, and ends exactly", () => {
  for (const interp of ["constant", "linear", "bezier", "ease-in", "ease-out", "ease-in-out", "springy"]) {
    assert.deepEqual(
      [-3, 0, 1, 7].map((s) => easeFraction(interp, s)),
      [0, 0, 1, 1],
    );
  }
});

test("constant holds, bezier is smoothstep, and an unknown name is linear", () => {
  assert.equal(easeFraction("constant", 0.999), 0);
  assert.equal(easeFraction("bezier", 0.25), 3 / 16 - 2 / 64);
  for (const interp of ["linear", "springy", "toString"]) assert.equal(easeFraction(interp, 0.3), 0.3);
});

test("the eases pass through the points of CSS's curves", () => {
  const handles = { "ease-in": [0.42, 0, 1, 1], "ease-out": [0, 0, 0.58, 1], "ease-in-out": [0.42, 0, 0.58, 1] };
  for (const [interp, [x1, y1, x2, y2]] of Object.entries(handles)) {
    for (let t = 0.01; t < 1; t += 0.07) {
      const along = (a, b) => 3 * (1 - t) ** 2 * t * a + 3 * (1 - t) * t ** 2 * b + t ** 3;
      assertNear(easeFraction(interp, along(x1, x2)), along(y1, y2), 1e-12);
    }
  }
});

test("a curve runs from its first value to its last, and only opacity is clamped", () => {
  const curve = { interp: "linear", from: 3, to: -1 };
  const sample = (read) => [-1, 0.625, 2].map((t) => read(curve, t));
  assert.deepEqual(sample(sampleCurve), [3, 0.5, -1]);
  assert.deepEqual(sample(sizeAt), [3, 0.5, -1]);
  assert.deepEqual(sample(opacityAt), [1, 0.5, 0]);
  assert.equal(sampleCurve({ ...curve, interp: "bezier" }, 0.25), 2.375);
  assert.deepEqual([sizeAt(undefined, 0.5), opacityAt(undefined, 0.5)], [1, 1]);
});

test("six hex digits are divided by 255, and anything else is white", () => {
  for (const hex of ["#33Cc00", "33cc00"]) assert.deepEqual(hexToLinear(hex), [0.2, 0.8, 0]);
  for (const hex of ["#f00", "", "red", "#33cc0080", "#33cc0g", "##33cc00"]) assert.deepEqual(hexToLinear(hex), WHITE);
});

test("a gradient blends the stops around a time, and holds its ends", () => {
  const stops = [
    { color: "#ff0000", at: 0.25 },
    { color: "#00ff00", at: 0.5 },
    { color: "#0000ff", at: 0.75 },
  ];
  for (const given of [stops, stops.toReversed()]) {
    for (const sample of [sampleGradient, colorAt]) {
      assert.deepEqual(sample(given, 0), [1, 0, 0]);
      assert.deepEqual(sample(given, 0.3125), [0.75, 0.25, 0]);
      assert.deepEqual(sample(given, 0.625), [0, 0.5, 0.5]);
      assert.deepEqual(sample(given, 9), [0, 0, 1]);
    }
  }
  assert.deepEqual(sampleGradient([stops[0], { ...stops[1], at: 0.25 }], 0.25), [0, 1, 0]);
  assert.deepEqual([sampleGradient([], 0.5), colorAt([], 0.5), colorAt(undefined, 0.5)], [WHITE, WHITE, WHITE]);
});

test("from a state of 0, Rng gives SplitMix64's published sequence from its second value", () => {
  const rng = new Rng(0xdeadbeefcafef00dn);
  assert.deepEqual([rng.nextU64(), rng.nextU64()], [0x6e789e6aa1b965f4n, 0x06c45d188009454fn]);
});

// The values from here on were worked out in Python, apart from this package.
test("a seed wraps to 64 bits", () => {
  assert.equal(new Rng(0n).nextU64(), 0xa7ce246440f74527n);
  assert.equal(new Rng(2n ** 64n + 42n).nextU64(), 0x0785f6b22ae010b2n);
  assert.equal(new Rng(-1n).nextU64(), 0xac85b3d184a31e65n);
});

test("Rng draws numbers and points in a fixed order", () => {
  const rng = new Rng(7n);
  assert.deepEqual([rng.unit(), rng.symmetric()], [0.5711761116981506, 0.12151789665222168]);
  assertNear(rng.inDisc(3), [-1.1481407407318491, 0.35628501241112676], 1e-12);
  assertNear(rng.inBall(2, true), [1.413514000309364, 1.36195226125773, 0], 1e-12);
  assertNear(rng.inBall(5, false), [-0.678422151278837, 1.4797654943598912, -2.8749915649276785], 1e-12);
});
