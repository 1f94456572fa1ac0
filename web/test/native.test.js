// The module and the binaries agree bit for bit.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ParticleSimulator } from "particle-runtime";
import { in3d, LOOKS, RESTLESS } from "./support/effects.js";
import { folderWith, particle, recipe, renderStill, ROOT } from "./support/tools.js";

const TIMES = [0, 165, 500, 1234.5, 4000];

function assertSameParticles(dimensions, folder) {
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
}

for (const [name, flat] of Object.entries({ restless: RESTLESS, ...LOOKS })) {
  test(`${name} is the same in Node`, () => {
    for (const system of [flat, in3d(flat)])
      assertSameParticles(system.dimensions, folderWith({ "system.json": system }));
  });
}

for (const script of readdirSync(join(ROOT, "examples")).filter((name) => name.endsWith(".fx"))) {
  test(`${script} is the same in Node`, () => {
    const [dimensions, folder] = [script.endsWith("-3d.fx") ? 3 : 2, folderWith()];
    particle(dimensions, folder, "apply", join(ROOT, "examples", script));
    renderStill(dimensions, folder, "--frame", 0);
    assertSameParticles(dimensions, folder);
  });
}

for (const { name } of JSON.parse(particle(2, folderWith(), "recipe", "--json")).recipes) {
  test(`the ${name} recipe is the same in Node`, () => {
    for (const dimensions of [2, 3])
      assertSameParticles(dimensions, folderWith({ "system.json": recipe(dimensions, name) }));
  });
}
