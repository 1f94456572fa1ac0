// What the runtime knows of materials, strips and beams, short of their pixels.
import assert from "node:assert/strict";
import { test } from "node:test";
import { EffectPool, namedPictures, ParticleSimulator } from "particle-runtime";
import { ParticleSystemPlayer } from "particle-runtime/three";
import { beam, burst, dot, effect, emitter, erosion, LOOKS, size } from "../../test/support/effects.js";
import { assertNear } from "../../test/support/pictures.js";

function frameAt(system, timeMs, view = { pixelsPerUnit: 2 }) {
  const simulator = new ParticleSimulator(system);
  simulator.seek(timeMs);
  return simulator.frame(view);
}

test("a frame has only the streams that it needs", () => {
  const streams = (system, timeMs) => {
    const frame = frameAt(system, timeMs);
    return ["batchMaterials", "materials", "shading", "cells"].filter((name) => frame[name]);
  };
  const eroding = dot({}, { material: erosion(0.5) });
  assert.deepEqual(streams(LOOKS.ribbons, 500), []);
  assert.deepEqual(streams(dot({}, { material: { additive: 0.5 } }), 500), ["batchMaterials"]);
  assert.deepEqual(streams(eroding, 500), ["batchMaterials", "materials", "shading", "cells"]);
  assert.deepEqual(streams(eroding, 2000), ["materials"]);
});

test("the streams run parallel to the quads and the batches", () => {
  const material = { ...erosion(0, 1), erodeMap: "cells", scroll: [0.5, -1], cellBlend: true, additive: 0.25 };
  const sheet = dot({ sprite: "smoke", spriteGrid: [2, 1] }, { name: "sheet", material }).emitters[0];
  const system = effect([emitter(burst(3)), sheet]);
  const { batches, batchMaterials, materials, shading, cells } = frameAt(system, 250);
  assert.deepEqual([...batches.subarray(6, 12)], [3, 1, 1, 1, 1, 1]);
  assert.deepEqual([...batchMaterials.subarray(0, 4)], [0, 0, 1, 0.25]);
  assert.deepEqual([...cells.subarray(3 * 32, 3 * 32 + 8)], [0, 0, 32_768, 65_535, 32_768, 0, 65_535, 65_535]);
  const own = [...shading.subarray(3 * 16, 4 * 16)];
  assertNear([...own.slice(4, 10), ...own.slice(12, 15)], [0, 1, 40, 40, 0.125, -0.25, 0.25, 0.25, 0.25], 1e-3);

  const map = { width: 1, height: 1, data: new Uint8Array(4) };
  assert.equal(new ParticleSimulator(system).sprites({ cells: map })[materials[64 + 8]], map);
});

test("the widths of a beam and of a rim are not rounded, as the field's is", () => {
  const level = beam({ from: [10, 50, 0], to: [90, 50, 0], width: 0.4 });
  const material = { ...erosion(0.1), erodeEdge: { color: "#f80", width: 0.125 } };
  const system = effect([{ ...level, material }], { field: { width: 100.4, height: 99.6 } });
  const { bounds, materials } = frameAt(system, 100, {});
  assertNear(bounds[4] - bounds[1], 0.4, 1e-4);
  assert.equal(materials[64 + 11], 0.125);
});

const PICTURED = effect([
  emitter({ name: "a", particle: { sprite: "puff", trailMs: 50, trailSprite: "wake" }, material: erosion(0.5) }),
  emitter({
    name: "b",
    particle: { sprite: "ring", ringThickness: 0.2 },
    material: { ...erosion(0.5), erodeMap: "rot" },
  }),
  emitter({ name: "c", particle: { trailSprite: "unused" }, material: { ...erosion(0.5), erodeMap: "puff" } }),
]);

test("namedPictures lists what the fields name and use, and no built-in that they imply", () => {
  assert.deepEqual(namedPictures(PICTURED), [
    { name: "puff", isSprite: true, isMap: true },
    { name: "wake", isSprite: true, isMap: false },
    { name: "rot", isSprite: false, isMap: true },
  ]);
});

test("a missing picture is warned of once, as what it is used for", (t) => {
  const warn = t.mock.method(console, "warn", () => {});
  for (let play = 0; play < 2; play++) new ParticleSimulator(PICTURED).sprites();
  assert.deepEqual(
    warn.mock.calls.map((call) => /the (.*) is not/.exec(call.arguments[0])[1]),
    ['sprite "puff"', 'erosion map "puff"', 'sprite "wake"', 'erosion map "rot"'],
  );
});

test("a three.js player compiles the material function only if its effect has a material", () => {
  const shades = (overrides) => {
    const { fragmentShader } = new ParticleSystemPlayer(dot({}, overrides)).points.material;
    return fragmentShader.includes("bool has_materials() { return true; }");
  };
  const materials = [{}, { additive: 0.5, layer: 2 }, { cutoff: 0.5 }];
  assert.deepEqual(
    materials.map((material) => shades({ material })),
    [false, false, true],
  );
});

test("a pool keeps an effect, and its bounds hold it, until its last trail has gone", () => {
  const comet = dot({ ...size(1), trailMs: 400 }, { lifetimeMs: 500, speed: 60, coneAngle: 0 });
  const pool = new EffectPool();
  pool.add("comet", () => new ParticleSystemPlayer(comet));
  const spawned = pool.spawn("comet", { position: [0, 0] });
  pool.update(0.7);
  assert.deepEqual([spawned.active, pool.liveCount], [true, 0]);
  const { center, radius } = spawned.player.points.geometry.boundingSphere;
  assertNear([center.x, center.y, radius], [0, 24, 6], 1);
  pool.update(0.25);
  assert.equal(spawned.active, false);
});
