import assert from "node:assert/strict";
import { test } from "node:test";
import { EffectPool, ParticleSimulator } from "particle-runtime";
import { ParticleSystemPlayer } from "particle-runtime/three";
import { burst, dot, effect, emitter, fountain, RESTLESS } from "../../test/support/effects.js";
import { assertNear } from "../../test/support/pictures.js";

function poolOf(kinds, options) {
  const pool = Object.assign(new EffectPool(options), { built: [] });
  for (const [name, [system, kindOptions]] of Object.entries(kinds)) {
    pool.add(name, () => pool.built[pool.built.push(new ParticleSystemPlayer(system)) - 1], kindOptions);
  }
  return pool;
}

function run(pool, frames, each = () => {}) {
  for (let frame = 0; frame < frames; frame++) {
    pool.update(1 / 60);
    each(frame);
  }
}

test("players are preloaded, hidden while they wait, and reused on completion", () => {
  const pool = poolOf({ dot: [dot(), { preload: 2 }] });
  assert.deepEqual(
    pool.built.map(({ points }) => points.visible),
    [false, false],
  );
  let completions = 0;
  const first = pool.spawn("dot", { position: [7, 8], scale: 3, tint: [1, 0, 0], onComplete: () => completions++ });
  assert.deepEqual([first.player.points.visible, first.player.simulator.capture()[0].position], [true, [7, 8, 0]]);
  assert.deepEqual(first.player.tint, [1, 0, 0]);
  run(pool, 70);
  assert.deepEqual([first.active, first.player.visible, pool.activeCount, completions], [false, false, 0, 1]);

  const second = pool.spawn("dot");
  assert.deepEqual([second.player === first.player, second.player.simulator.capture()[0].size], [true, 5]);
  first.release();
  assert.deepEqual([second.player.visible, second.player.tint], [true, undefined]);
  pool.spawn("dot");
  pool.spawn("dot");
  assert.deepEqual([pool.built.length, pool.activeCount, pool.liveCount], [3, 3, 3]);
  pool.dispose();
  assert.deepEqual([pool.activeCount, second.active], [0, false]);
});

test("a callback may spawn, and a loop comes back once stopped or released", () => {
  const pool = poolOf({ dot: [dot()], loop: [fountain(10)] });
  let loop;
  pool.spawn("dot", { onComplete: () => (loop = pool.spawn("loop")) });
  run(pool, 300);
  assert.deepEqual([loop.active, pool.liveCount], [true, 10]);
  loop.player.stop();
  pool.spawn("loop").release();
  run(pool, 70);
  assert.equal(pool.activeCount, 0);
});

test("the budget is never exceeded, and is put to use", () => {
  const pool = poolOf(
    { loop: [RESTLESS], late: [effect([emitter(burst(700, 110))])], now: [effect()] },
    { maxParticles: 1000 },
  );
  let peak = 0;
  run(pool, 600, (frame) => {
    if (frame % 7 === 0) pool.spawn(frame % 5 === 0 ? "loop" : frame % 2 ? "late" : "now");
    peak = Math.max(peak, pool.liveCount);
  });
  assert.ok(peak <= 1000 && peak > 800, `${peak} at the peak`);
});

test("under load every effect is thinned, and none is starved", () => {
  const pool = poolOf({ loop: [fountain(500)] }, { maxParticles: 1000 });
  const plays = [pool.spawn("loop"), pool.spawn("loop")];
  run(pool, 120);
  plays.push(pool.spawn("loop"), pool.spawn("loop"));
  run(pool, 600);
  assertNear(
    plays.map(({ player }) => player.simulator.liveCount),
    [220, 220, 220, 220],
    50,
  );
});

test("effects of low priority leave room for those of high", () => {
  const pool = poolOf(
    { rain: [fountain(5000), { priority: 0 }], blast: [effect([emitter(burst(300))])] },
    { maxParticles: 1000 },
  );
  pool.spawn("rain");
  run(pool, 120, () => assert.ok(pool.liveCount <= 500));
  assert.equal(pool.spawn("blast").player.simulator.liveCount, 300);
});

test("emission scales multiply, and a player's own limits hold", () => {
  const pool = poolOf({ loop: [fountain(400)], burst: [effect()] }, { emissionScale: 0.5 });
  assert.equal(pool.spawn("burst", { emissionScale: 0.5 }).player.simulator.liveCount, 25);
  const far = pool.spawn("loop");
  far.emissionScale = 0.25;
  run(pool, 180);
  assertNear(pool.liveCount, 50, 1);
  pool.add("own", () => ({
    simulator: new ParticleSimulator(effect(), { maxParticles: 9 }),
    teleport() {},
    dispose() {},
  }));
  assert.equal(pool.spawn("own").player.simulator.liveCount, 9);
});

test("a wrong name says what to do", () => {
  const pool = poolOf({ dot: [dot()] });
  assert.throws(() => pool.spawn("dto"), /no effect named "dto"; add\(\) it first/);
  assert.throws(() => pool.add("dot", () => {}), /already has an effect named "dot"/);
});
