// What a game does to a play while it runs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { EffectPool, ParticleSimulator } from "particle-runtime";
import { ParticleSystemPlayer } from "particle-runtime/three";
import { Bone, Color, Group, PerspectiveCamera, Vector3 } from "three";
import { burst, dot, DRIVEN, effect, emitter, fountain, in3d, rate } from "../../test/support/effects.js";
import { assertNear } from "../../test/support/pictures.js";

/** One particle, which falls from where it is emitted. */
const DROP = effect([emitter({ name: "drop", ...burst(1), speed: 0, lifetimeMs: 2000 })], { forces: { gravity: 100 } });
const FLOOR = [{ shape: "plane" }];

function collected(source, kind) {
  const events = [];
  source.on(kind, (event) => events.push(event));
  return events;
}

test("parameters are set in any form, held to their ranges, derived and unset", () => {
  const simulator = new ParticleSimulator(DRIVEN, { params: { throttle: 0.5 } });
  assert.deepEqual([simulator.get("throttle"), simulator.get("heat")], [0.5, 0.25]);
  simulator.set("throttle", 7);
  assert.equal(simulator.get("throttle"), 1);
  for (const red of ["#f00", 0xff0000, [1, 0, 0], new Color("red")]) {
    simulator.unset("team");
    simulator.set("team", red);
    assert.deepEqual(simulator.capture()[0].color, [1, 0, 0]);
  }
  simulator.set("target", new Vector3(1, 2));
  simulator.reset();
  assert.deepEqual(simulator.get("target"), [1, 2, 0]);
});

test("a wrong input throws its cause and its cure, and one with NaN is ignored with a warning", (t) => {
  const simulator = new ParticleSimulator(DRIVEN);
  const ground = { shape: "heightField", heights: [0, 1, 2], size: 9 };
  for (const [call, message] of [
    [() => simulator.set("throtle", 1), /No parameter is named "throtle"; did you mean "throttle"/],
    [() => simulator.set("heat", 1), /derived/],
    [() => simulator.set("throttle", "1"), /"throttle" must be a number, not "1"/],
    [() => simulator.set("target", 1), /"target" must be \[x, y/],
    [() => simulator.set("team", "red"), /"team" must be/],
    [() => simulator.get(0), /must be a name/],
    [() => simulator.emit("spark", 1), /did you mean "sparks"/],
    [() => simulator.emit("sparks", { position: [0, 0] }), /"count" must be a number/],
    [() => simulator.emit("sparks", 1, [0, 0]), /{ position, velocity/],
    [() => simulator.on("collide", () => {}), /"birth", "collision" or "death"/],
    [() => simulator.follow({}), /a position or an x/],
    [() => simulator.setColliders(FLOOR[0]), /must be a list/],
    [() => simulator.setColliders([{ shape: "cube" }]), /one of plane, sphere/],
    [() => simulator.setColliders([{ shape: "sphere" }]), /"radius" must be a number/],
    [() => simulator.setColliders([{ shape: "plane", bounce: 2 }]), /Collider 0: its bounce/],
    [() => simulator.setColliders([{ ...ground, columns: 2 }]), /divides the 3 samples/],
    [() => simulator.setColliders([{ ...ground, size: undefined }]), /size must be above 0/],
    [() => simulator.setColliders([{ ...ground, heights: [[0]] }]), /flat list/],
    [() => simulator.setColliders([{ shape: "depthImage", depths: [1], columns: 1 }]), /"camera" must be/],
    [() => simulator.setColliders(FLOOR, { emitters: ["spark"] }), /did you mean "sparks"/],
    [() => simulator.setColliders(Array(65).fill(FLOOR[0])), /limit of 64/],
    [() => new ParticleSimulator(DROP, { leaveBehind: true, colliders: FLOOR }), /world space instead/],
  ]) {
    assert.throws(call, message);
  }
  const warn = t.mock.method(console, "warn", () => {});
  simulator.set("throttle", NaN);
  assert.equal(simulator.emit("sparks", 1, { position: [0, NaN] }), 0);
  assert.deepEqual([simulator.get("throttle"), warn.mock.callCount()], [1, 2]);
});

test("one stopped play serves every hit, within its cap, and completes again after each", () => {
  let completions = 0;
  const simulator = new ParticleSimulator(DROP, { stopped: true, maxParticles: 50, onComplete: () => completions++ });
  simulator.step(10);
  assert.deepEqual([simulator.liveCount, simulator.isStopped, completions], [0, true, 1]);
  const born = [undefined, 30, 30].map((count) => simulator.emit("drop", count, { position: [3, 4], color: "#00f" }));
  assert.deepEqual(born, [1, 30, 19]);
  assert.deepEqual(
    [simulator.capture()[49].position, simulator.capture()[49].color],
    [
      [3, 4, 0],
      [0, 0, 1],
    ],
  );
  simulator.step(3000);
  assert.equal(completions, 2);
});

test("a loop that is stopped resumes", () => {
  const simulator = new ParticleSimulator(fountain(100));
  simulator.stop();
  simulator.step(2000);
  simulator.resume();
  simulator.step(500);
  assertNear([simulator.liveCount], [50], 2);
});

test("handlers get each event once, with its particle's id, and a seek is silent", () => {
  const simulator = new ParticleSimulator(DROP, { colliders: FLOOR });
  const [births, hits, deaths] = ["birth", "collision", "death"].map((kind) => collected(simulator, kind));
  const [id] = simulator.ids();
  for (let frame = 0; frame < 200; frame++) simulator.step(16);
  assert.deepEqual(
    [births, hits, deaths].map((events) => events.map((event) => event.id)),
    [[id], [id], [id]],
  );
  const { kind, emitter: name, timeMs, position, velocity, normal } = hits[0];
  assert.deepEqual([kind, name, normal], ["collision", "drop", [0, 1, 0]]);
  assertNear([timeMs, ...position, ...velocity], [1000, 50, 0, 0, 0, -100, 0], 0.1);

  simulator.seek(1);
  simulator.seek(1500);
  simulator.off("death");
  simulator.step(1000);
  assert.deepEqual([births.length, hits.length, deaths.length, simulator.events.count], [1, 1, 1, 0]);
});

test("a handler may emit, or throw, and the others lose nothing", () => {
  const simulator = new ParticleSimulator(effect([emitter(burst(3))]));
  const fail = () => assert.fail("in a handler");
  simulator.on("death", fail);
  simulator.on("death", ({ position }) => simulator.emit("sparks", 1, { position }));
  const births = collected(simulator, "birth");
  assert.throws(() => simulator.step(1001), /in a handler/);
  simulator.off("death", fail);
  simulator.step(1);
  assert.deepEqual([simulator.liveCount, births.length], [3, 6]);
});

test("each kind of collider stops a drop at its top, and a new version of the ground is read", () => {
  const camera = new PerspectiveCamera();
  camera.position.set(50, 90, 0);
  camera.lookAt(50, 0, 0);
  camera.updateMatrixWorld();
  const ground = { shape: "heightField", heights: Float32Array.of(10, 30), size: 100, version: 1 };
  const rest = (collider) => {
    const simulator = new ParticleSimulator(DROP, { colliders: [{ ...collider, friction: 1 }] });
    simulator.step(1900);
    return simulator.capture()[0].position[1];
  };
  const colliders = [
    { shape: "plane", position: [0, 20] },
    { shape: "sphere", position: [50, 10], radius: 10 },
    { shape: "box", position: [50, 10], size: [20, 90], rotation: Math.PI / 2 },
    { shape: "capsule", from: [0, 15], to: [99, 15], radius: 5 },
    { shape: "depthImage", depths: Array(16).fill(70), columns: 4, camera, thickness: 9 },
    ground,
  ];
  assertNear(colliders.map(rest), Array(6).fill(20), 0.1);
  ground.heights.fill(5);
  assertNear([ground, { ...ground, version: 2 }].map(rest), [20, 5], 0.1);
});

test("in world space, gravity stays down however the effect is aimed, and its own anchor and size are used", () => {
  const placement = { worldSpace: true, anchor: [50, 40, 0], forward: [0, 1, 0], worldSize: 200 };
  const fallen = (options) => {
    const given = { placement: { position: [7, 0], towards: [1, 0] }, ...options };
    const simulator = new ParticleSimulator({ ...DROP, placement }, given);
    simulator.step(1000);
    return simulator.capture()[0].position;
  };
  assertNear(fallen({}), [27, -100, 0], 0.01);
  assertNear(fallen({ worldSpace: false }), [-73, 0, 0], 0.01);
});

test("it follows a bone, whatever that one's scale, and particles inherit its velocity", () => {
  const [hips, hand] = [new Group(), new Bone()];
  hips.add(hand).scale.setScalar(0.01);
  hand.position.set(0, 300, 0);
  hand.rotation.z = Math.PI / 2;
  const jet = in3d(fountain(100, { speed: 10, coneAngle: 0 }));
  const player = new ParticleSystemPlayer(jet, { worldSpace: true });
  player.points.position.set(9, 9, 9);
  player.follow(hand, { offset: [100, 0, 0], inheritVelocity: 0.5 });
  const births = collected(player, "birth");
  for (let frame = 0; frame < 60; frame++) {
    hips.position.z += 1;
    player.update(1 / 60);
  }
  const { timeMs, position, velocity } = births.at(-1);
  assertNear([...position, ...velocity], [0, 4, timeMs * 0.06, -10, 0, 30], 0.05);
  player.follow(null);
  hips.position.z += 99;
  player.update(0.1);
  assertNear(births.at(-1).position, [0, 4, 60], 0.05);
});

test("under a node of three.js, points, colliders and events are in the scene's coordinates", () => {
  for (const worldSpace of [false, true]) {
    const ship = new Group();
    ship.position.set(100, 0, 0);
    ship.scale.setScalar(0.5);
    const [aimed, dropped] = [DRIVEN, DROP].map((system) => new ParticleSystemPlayer(system, { worldSpace }));
    aimed.set("target", [1, 2, 0]);
    dropped.setColliders([{ shape: "plane", position: [0, 5] }]);
    const hits = collected(dropped, "collision");
    ship.add(aimed.points, dropped.points);
    for (const player of [aimed, dropped]) player.update(1.5);
    assertNear([...aimed.get("target"), ...hits[0].position], [1, 2, 0, 125, 5, 0], 0.01);
  }
});

test("a pooled effect has its own pace, and the next spawn has none of the last one's inputs", () => {
  const pool = new EffectPool();
  const deaths = [];
  pool.add("jet", () => {
    const player = new ParticleSystemPlayer(DRIVEN, { params: { throttle: 0.5 } });
    player.on("death", (event) => deaths.push(event));
    return player;
  });
  const slow = pool.spawn("jet", { timeScale: 0.25, params: { throttle: 0 }, colliders: FLOOR });
  const held = pool.spawn("jet", { paused: true });
  const births = collected(slow.player, "birth");
  slow.player.follow({ x: 500, y: 0 });
  pool.update(1);
  assert.deepEqual(
    [slow, held].map(({ player }) => player.simulator.clockMs),
    [250, 0],
  );
  slow.release();

  const before = births.length;
  const next = pool.spawn("jet");
  pool.update(1);
  assert.deepEqual([next.player, next.player.get("throttle"), births.length], [slow.player, 0.5, before]);
  assert.ok(deaths.length > 0 && deaths.every(({ position }) => Math.abs(position[0]) < 99));
  assert.ok(deaths.some(({ position }) => position[1] < -1));
});

test("emits never take a pool over its budget", () => {
  const pool = new EffectPool({ maxParticles: 300 });
  pool.add("hit", () => new ParticleSystemPlayer(effect([emitter(rate(50))], { loop: true })));
  const spawns = [0, 1, 2].map(() => pool.spawn("hit"));
  let most = 0;
  for (let frame = 0; frame < 200; frame++) {
    for (const { player } of spawns) {
      player.emit("sparks", 90);
      most = Math.max(most, pool.liveCount);
    }
    pool.update(1 / 60);
    most = Math.max(most, pool.liveCount);
  }
  assert.ok(most > 250 && most <= 300, `${most} were alive`);
});

test("an hour of changing input takes no more memory than its first seconds", () => {
  const moduleBytes = () => new ParticleSimulator(dot()).frame().quads.buffer.byteLength;
  const simulator = new ParticleSimulator(DRIVEN, { worldSpace: true, seed: 1 });
  simulator.listen(["birth", "collision", "death"]);
  const play = (seconds) => {
    for (let frame = 0; frame < seconds * 20; frame++) {
      simulator.set("throttle", 0.8 + 0.2 * Math.sin(frame));
      simulator.place({ position: [9 * Math.sin(frame / 9), 20] });
      simulator.setColliders([{ shape: "heightField", heights: [0, Math.sin(frame)], size: 9 }]);
      simulator.emit("sparks", 2);
      simulator.step(50);
    }
    return moduleBytes();
  };
  const atFirst = play(10);
  const growth = play(3600) - atFirst;
  // A rare peak of particles may take one more page. A byte for each of the 72,000 frames would take more.
  assert.ok(growth <= 65_536, `it grew by ${growth} bytes`);
});
