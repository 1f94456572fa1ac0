import assert from "node:assert/strict";
import { test } from "node:test";
import { EffectPool, ParticleSimulator } from "particle-runtime";
import { ParticleSystemPlayer } from "particle-runtime/three";
import { burst, dot, effect, emitter, fountain, RESTLESS } from "../../test/support/effects.js";
import { assertNear } from "../../test/support/pictures.js";
import { recipe } from "../../test/support/tools.js";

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

const EXPLOSION = recipe(3, "explosion");

/** Spawns explosions on the given frames, and returns the peak of each one's layers, and the pool's. */
function volley(pool, frames) {
  const plays = [];
  let peak = 0;
  for (let frame = 0; frame < frames.at(-1) + 100; frame++) {
    for (const seed of frames.keys()) {
      if (frames[seed] === frame) plays.push({ spawn: pool.spawn("explosion", { seed }), layers: [] });
    }
    peak = Math.max(peak, pool.liveCount);
    pool.update(1 / 60);
    for (const play of plays.filter(({ spawn }) => spawn.active)) {
      const counts = play.spawn.player.simulator.emitterCounts();
      play.layers = counts.map((count, layer) => Math.max(count, play.layers[layer] ?? 0));
    }
  }
  assert.ok(peak <= pool.maxParticles, `${peak} at the peak`);
  return { plays: plays.map(({ layers }) => layers), peak };
}

const [WHOLE] = volley(poolOf({ explosion: [EXPLOSION] }), [0]).plays;

/** Every layer is there, at one fraction of the whole, give or take rounding. Returns that fraction. */
function assertThinnedAlike(layers) {
  const largest = WHOLE.indexOf(Math.max(...WHOLE));
  const fraction = layers[largest] / WHOLE[largest];
  for (const [layer, count] of layers.entries()) {
    const expected = WHOLE[layer] * fraction;
    assert.ok(count > 0 && Math.abs(count - expected) <= 1 + expected / 5, `${layers} is not in step with ${WHOLE}`);
  }
  return fraction;
}

test("20 explosions at once are all thinned alike, in every layer", () => {
  const { plays, peak } = volley(poolOf({ explosion: [EXPLOSION] }), Array(20).fill(0));
  const fractions = plays.map(assertThinnedAlike);
  assert.ok(Math.min(...fractions) > 0.8 * Math.max(...fractions), `${fractions}`);
  assert.ok(peak > 7500, `${peak} at the peak`);
});

test("explosions that fit are not thinned", () => {
  const { plays } = volley(poolOf({ explosion: [EXPLOSION] }), Array(7).fill(0));
  for (const layers of plays) assertNear(assertThinnedAlike(layers), 1, 0.1);
  assert.equal(poolOf({ burst: [effect()] }, { maxParticles: 100 }).spawn("burst").player.simulator.liveCount, 100);
});

test("no layer is dropped in a long volley, in waves, or beside loops that want the whole budget", () => {
  const everyFrame = Array.from({ length: 90 }, (_, frame) => frame);
  const waves = [0, 1, 10, 40].flatMap((frame) => Array(20).fill(frame));
  for (const frames of [everyFrame, waves, [...Array(9).fill(0), 1, 2, 3]]) {
    volley(poolOf({ explosion: [EXPLOSION] }), frames).plays.forEach(assertThinnedAlike);
  }
  const pool = poolOf({ explosion: [EXPLOSION], fire: [recipe(3, "fire")] });
  const fires = Array.from({ length: 100 }, () => pool.spawn("fire"));
  run(pool, 100);
  volley(pool, Array(20).fill(0)).plays.forEach(assertThinnedAlike);
  for (const { player } of fires) assert.ok(player.simulator.liveCount > 40, `${player.simulator.emitterCounts()}`);
});

test("room is reserved for what an effect really uses, which may be far below its projection", () => {
  const pool = poolOf({ loop: [RESTLESS] }, { maxParticles: 5000 });
  const plays = Array.from({ length: 5 }, () => pool.spawn("loop").player.simulator);
  run(pool, 120);
  assert.ok(plays[0].projectedCount * 5 > 5000);
  assert.deepEqual(new Set(plays.map(({ emissionScale }) => emissionScale)), new Set([1]));
});

test("the budget holds under uneven steps, priorities, prewarming and spawns from callbacks", () => {
  const kinds = {
    explosion: [EXPLOSION],
    warm: [{ ...fountain(900), prewarm: true }],
    vast: [effect([emitter({ ...burst(50_000, 30), lifetimeMs: 5000 })])],
    // Thinning rounds each of its bursts up to the whole.
    ticks: [effect([emitter({ emission: { mode: "burst", count: 1, atMs: 0, intervalMs: 2 } })])],
  };
  for (const maxParticles of [7, 300, 3000]) {
    const pool = poolOf(kinds, { maxParticles });
    const names = Object.keys(kinds);
    for (let frame = 0; frame < 300; frame++) {
      const options = { priority: (frame % 5) / 4, onComplete: () => frame % 2 && pool.spawn("ticks") };
      const spawn = pool.spawn(names[(frame * frame + (frame >> 2)) % 4], options);
      assert.ok(pool.liveCount <= maxParticles);
      pool.update([0.003, 0.017, 0, 0.11][frame % 4]);
      assert.ok(pool.liveCount <= maxParticles, `${pool.liveCount} of ${maxParticles}`);
      if (frame % 3) spawn.player.stop();
    }
  }
});

test("a pool with no limit thins nothing", () => {
  const pool = poolOf({ burst: [effect()] }, { maxParticles: Infinity });
  for (let count = 0; count < 3; count++) pool.spawn("burst");
  run(pool, 2);
  assert.equal(pool.liveCount, 300);
});

test("a spawn starts from how its player was built, whatever the last one changed", () => {
  const pool = new EffectPool();
  const placement = { scale: 3, rotation: Math.PI / 2, anchor: [49, 50] };
  pool.add("dot", () => new ParticleSystemPlayer(dot(), { placement, tint: 0xff0000 }));
  const seen = (options, change = () => {}) => {
    const spawn = pool.spawn("dot", options);
    const [{ position, size }] = spawn.player.simulator.capture();
    const result = [...position, size, ...spawn.player.tint, spawn.player.simulator.frame(spawn.player).quadCount];
    change(spawn.player);
    spawn.release();
    return result;
  };
  const built = [10, 23, 0, 15, 1, 0, 0, 1, 1];
  assertNear(seen({ position: [10, 20] }), built, 1e-3);
  const other = { scale: 1, rotation: 0, anchor: [50, 48], tint: "#00f" };
  const change = (player) => Object.assign(player, { hidden: [true] }).place({ scale: 9 });
  assertNear(seen(other, change), [0, 2, 0, 5, 0, 0, 1, 1, 1], 1e-3);
  assertNear(seen({ position: [10, 20] }), built, 1e-3);
});

test("a spawn's seed is its own", () => {
  const pool = poolOf({ burst: [effect()] });
  const [first, again, ...others] = [7, 7, undefined, undefined].map((seed) => {
    const spawn = pool.spawn("burst", { seed });
    const { velocity } = spawn.player.simulator.capture()[0];
    spawn.release();
    return velocity.join();
  });
  assert.deepEqual([again, new Set([first, ...others]).size], [first, 3]);
});

test("a spawn that throws loses no player", () => {
  const pool = poolOf({ dot: [dot()] });
  assert.throws(() => pool.spawn("dot", { rotation: "left" }), /"rotation" must be/);
  assert.throws(() => pool.spawn("dot", [1, 2]), /"placement" must be/);
  assert.deepEqual([pool.activeCount, pool.built[0].visible], [0, false]);
  assert.equal(pool.spawn("dot").player, pool.built[0]);
});

test("a wrong name says what to do", () => {
  const pool = poolOf({ dot: [dot()] });
  assert.throws(() => pool.spawn("dto"), /no effect named "dto"; add\(\) it first/);
  assert.throws(() => pool.add("dot", () => {}), /already has an effect named "dot"/);
});
