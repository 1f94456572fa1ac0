// The same inputs at the same times give the same bits: in native code and in the module, however time is cut, and
// whenever the play is freed and rebuilt.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { ParticleSimulator } from "particle-runtime";
import { DRIVEN, in3d } from "./support/effects.js";
import { built } from "./support/tools.js";

const CASES = 60;

/** Gives multiples of 1/8 from `low` to `high`, which every type of number holds exactly. */
function dice(seed) {
  let state = seed * 7919 + 1;
  return (low, high) => {
    state = (state * 48_271) % 2_147_483_647;
    return low + (state % ((high - low) * 8 + 1)) / 8;
  };
}

function randomInputs(roll, dimensions) {
  const vector = (low, high) => [roll(low, high), roll(low, high), dimensions === 3 ? roll(low, high) : 0];
  const color = () => [roll(0, 1), roll(0, 1), roll(0, 1)];
  const pick = (choices) => choices[Math.floor(roll(0, 1000)) % choices.length]();
  const heights = () => Array.from({ length: 6 }, () => roll(-9, 9));
  const collider = () => ({
    bounce: roll(0, 1),
    ...pick([
      () => ({ shape: "plane", position: [0, roll(-30, 20), 0], normal: [roll(-1, 1), 2, 0] }),
      () => ({ shape: "sphere", position: vector(0, 60), radius: roll(5, 25) }),
      () => ({ shape: "box", position: vector(0, 60), size: vector(9, 40) }),
      () => ({ shape: "capsule", from: vector(0, 60), to: vector(0, 60), radius: roll(2, 9) }),
      () => ({
        shape: "heightField",
        position: [-20, roll(0, 30), -20],
        heights: heights(),
        columns: 3,
        size: [99, 99],
      }),
    ]),
  });
  const hit = () => ({ position: vector(0, 60), velocity: vector(-20, 20), direction: vector(-1, 1), color: color() });
  const input = () =>
    pick([
      () => ["set", "throttle", roll(-1, 2)],
      () => ["set", "target", vector(-50, 99)],
      () => ["set", "wind", vector(-40, 40)],
      () => ["set", "team", color()],
      () => ["emit", "sparks", Math.floor(roll(0, 30)), hit()],
      () => ["place", { position: vector(0, 60), rotation: [0, 0, roll(-1, 1), 1] }, roll(0, 200)],
      () => ["setColliders", [collider(), collider()]],
      () => pick([() => ["stop"], () => ["resume"], () => ["resume"]]),
    ]);
  return Array.from({ length: 25 }, () => [input(), input(), ["step", roll(1, 200)]]).flat();
}

/** What `native-inputs` prints. Each step is cut into pieces, and the play is freed now and then. */
function play({ system, worldSpace, inputs }, roll) {
  const simulator = new ParticleSimulator(system, { seed: 0, worldSpace });
  simulator.listen(["birth", "collision", "death"]);
  const reports = [];
  for (const [method, ...args] of inputs) {
    if (roll(0, 1) === 0) simulator.dispose();
    if (method !== "step") {
      simulator[method](...args);
      continue;
    }
    const events = [];
    for (let left = args[0], piece; left > 0; left -= piece) {
      simulator.step((piece = Math.min(roll(1, 50), left)));
      events.push(...simulator.events.data.subarray(0, simulator.events.count * 13));
      if (roll(0, 1) === 0) simulator.dispose();
    }
    const particles = simulator
      .capture()
      .map((it) => [it.position, it.velocity, it.color, it.size, it.opacity, 0].flat());
    reports.push({ particles, ids: simulator.ids(), events });
  }
  return reports;
}

test("any inputs give the native bits", () => {
  let collisions = 0;
  for (let seed = 0; seed < CASES; seed++) {
    const roll = dice(seed);
    const system = seed % 2 ? in3d(DRIVEN) : DRIVEN;
    const job = { system, worldSpace: seed % 3 > 0, inputs: randomInputs(roll, system.dimensions) };
    const native = execFileSync(built("native-inputs"), { input: JSON.stringify(job), maxBuffer: 1 << 30 });
    const wanted = String(native)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    play(job, roll).forEach((report, step) => assert.deepEqual(report, wanted[step], `seed ${seed}, step ${step}`));
    collisions += wanted.flatMap(({ events }) => events.filter((kind, at) => at % 13 === 0 && kind === 1)).length;
  }
  assert.ok(collisions > 20 * CASES, `${collisions} collisions`);
});
