// The module and the binaries agree bit for bit.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ParticleSimulator } from "particle-runtime";
import { in3d, LOOKS, RESTLESS, SHADED_LOOKS } from "./support/effects.js";
import { built, folderWith, particle, recipe, renderStill, ROOT } from "./support/tools.js";

const TIMES = [0, 165, 500, 1234.5, 4000];

function assertSamePlay(dimensions, folder) {
  const system = JSON.parse(readFileSync(join(folder, "system.json"), "utf8"));
  let compared = 0;
  for (const [seed, periodic] of [
    [0, true],
    [2 ** 53 - 1, false],
  ]) {
    const flags = ["--system", "system.json", "--seed", seed, "--at", TIMES, ...(periodic ? ["--periodic"] : [])];
    const { samples } = JSON.parse(particle(dimensions, folder, "simulate", ...flags, "--particles", "--json"));
    const simulator = new ParticleSimulator(system, { seed, periodic });
    // Each number is printed as the shortest decimal that gives its 32 bits back.
    const bits = (own) => [own.position, own.velocity, own.color, own.size, own.opacity].flat().map(Math.fround);
    for (const { timeMs, particles } of samples) {
      while (simulator.clockMs + 20 < timeMs) simulator.step(20);
      simulator.seek(timeMs);
      assert.deepEqual(simulator.capture().map(bits), particles.map(bits), `seed ${seed} at ${timeMs} ms`);
      compared += particles.length;
    }
  }
  assert.ok(compared > 0);
  assertSameDrawLists(system);
}

const VIEWS = {
  2: { pixelsPerUnit: 5, right: [1, 0, 0], up: [0, 1, 0] },
  3: { pixelsPerUnit: 600, right: [0.8, 0, -0.6], up: [-0.36, 0.8, -0.48], eye: [146, 170, 178] },
};

/** A frame's bytes, as `native-draw-list` writes them. */
function bytesOf(frame) {
  const { quadCount, quads, batchCount, batches, batchMaterials, shading, materials } = frame;
  const parts = [quads.subarray(0, quadCount * 16)];
  for (let batch = 0; batch < batchCount; batch++) {
    const [first, count] = batches.subarray(batch * 6);
    if (batchMaterials?.[batch * 2]) parts.push(shading.subarray(first * 16, (first + count) * 16));
  }
  if (materials) parts.push(materials.subarray(64));
  for (const [stream, length] of [
    [frame.batchSoft, batchCount],
    [frame.instances, frame.instanceCount * 16],
    [frame.instanceShading, frame.instanceCount * 16],
    [frame.meshBatches, frame.meshBatchCount * 12],
    [frame.meshMaterials, frame.meshBatchCount * 64],
    [frame.lights, frame.lightCount * 8],
  ]) {
    if (stream) parts.push(stream.subarray(0, length));
  }
  return Buffer.concat(parts.map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength)));
}

function assertSameDrawLists(system) {
  const view = VIEWS[system.dimensions];
  const simulator = new ParticleSimulator(system, { seed: 0, periodic: true });
  let compared = 0;
  for (const timeMs of TIMES) {
    simulator.seek(timeMs);
    for (const isScene of [false, true]) {
      const numbers = [timeMs, ...Object.values(view).flat()].map(String);
      const native = execFileSync(built("native-draw-list"), isScene ? ["--scene", ...numbers] : numbers, {
        input: JSON.stringify(system),
        maxBuffer: 1 << 30,
      });
      const frame = simulator.frame(isScene ? { ...view, meshes: true, scenery: true, soft: 2 } : view);
      assert.ok(bytesOf(frame).equals(native), `the draw lists differ at ${timeMs} ms`);
      compared += frame.quadCount;
    }
  }
  assert.ok(compared > 0);
}

for (const [name, flat] of Object.entries({ restless: RESTLESS, ...LOOKS, ...SHADED_LOOKS })) {
  test(`${name} is the same in Node`, () => {
    for (const system of [flat, in3d(flat)]) assertSamePlay(system.dimensions, folderWith({ "system.json": system }));
  });
}

const SCENES = join(ROOT, "tests/golden/scenes");
for (const file of readdirSync(SCENES).filter((name) => name.endsWith(".json"))) {
  test(`the scene ${file} has the same draw lists in Node`, () => {
    assertSameDrawLists(JSON.parse(readFileSync(join(SCENES, file), "utf8")));
  });
}

for (const script of readdirSync(join(ROOT, "examples")).filter((name) => name.endsWith(".fx"))) {
  test(`${script} is the same in Node`, () => {
    const [dimensions, folder] = [script.endsWith("-3d.fx") ? 3 : 2, folderWith()];
    particle(dimensions, folder, "apply", join(ROOT, "examples", script));
    renderStill(dimensions, folder, "--frame", 0);
    assertSamePlay(dimensions, folder);
  });
}

for (const { name } of JSON.parse(particle(2, folderWith(), "recipe", "--json")).recipes) {
  test(`the ${name} recipe is the same in Node`, () => {
    for (const dimensions of [2, 3])
      assertSamePlay(dimensions, folderWith({ "system.json": recipe(dimensions, name) }));
  });
}
