// The compute simulator in the player for a WebGPURenderer, against the same player on the CPU.
import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { openGame } from "../../test/support/browser.js";
import { burst, colors, effect, emitter, in3d, rate, size, solid, together } from "../../test/support/effects.js";
import { nodeStage } from "./node-stage.js";

const { page, reload, close } = await openGame({ webgpu: true });
after(close);
afterEach(() => assert.deepEqual(page.problems.splice(0), []));
const stage = nodeStage({ page, reload });

const spray = (overrides = {}, particle = {}) =>
  emitter({ ...rate(300), speed: 30, coneAngle: 360, particle: { ...size(1), ...particle }, ...overrides });
const SPRAY = in3d(effect([spray()], { loop: true }));

const FIREWORK = in3d(
  effect([spray({ ...burst(20), lifetimeMs: 400 }), spray({ name: "stars", ...burst(9) })], {
    forces: { gravity: 20, turbulence: { amplitude: 20, scale: 0.05 } },
    subEmitters: [{ parent: "sparks", on: "death", emitter: "stars" }],
  }),
);

function assertWarned(...causes) {
  const problems = page.problems.splice(0);
  assert.equal(problems.length, causes.length, problems.join("\n"));
  causes.forEach((cause, index) => assert.match(problems[index], cause));
}

test("it has the CPU's particles in the same order, when placed, driven and among a game's colliders", async () => {
  const seen = await stage("three-webgpu", [FIREWORK, SPRAY], ({ ours, renderer, add, each }, systems) => {
    const compute = new ours.ParticleCompute(renderer);
    const ground = { shape: "heightField", heights: [30, 35, 32, 40], columns: 2, size: 100, bounce: 0.5 };
    return each(systems, async (system) => {
      const options = { seed: 3, placement: { position: [5, 0, 0], anchor: [0, 0, 0], scale: 1.2 } };
      const pair = [add(system, options), add(system, { ...options, compute })];
      for (const player of pair) {
        if (system.loop) player.setColliders([ground]);
        for (let frame = 0; frame < 40; frame++) player.update(1 / 60);
        player.update(0.1);
        player.emit(system.emitters[0].name, 5);
      }
      const [expected, found] = [pair[0].simulator.capture(), await pair[1].computed.readParticles()];
      const isNear = ({ position }, index) =>
        position.every((at, axis) => Math.abs(at - found[index]?.position[axis]) < 0.1);
      const onDevice = found.length - pair[1].simulator.liveCount;
      return [found.length - expected.length, onDevice > 30, expected.filter(isNear).length >= 0.99 * found.length];
    });
  });
  assert.deepEqual(
    seen,
    Array.from({ length: 2 }, () => [0, true, true]),
  );
});

test("it draws what the CPU does: sorted, lit, with shadows, under an uneven mirror and inside a batch", async () => {
  const system = in3d(
    effect([
      spray({ name: "smoke", material: { lit: 1 } }, { ...size(2), blend: "alpha", palette: ["#f00", "#0f0"] }),
      spray({ name: "rocks", ...rate(40) }, { ...size(3), mesh: "cube", spin3d: 90 }),
      spray({ name: "trails", ...rate(20) }, { trailMs: 200 }),
    ]),
  );
  const seen = await stage(
    "three-webgpu",
    system,
    async ({ THREE, ours, renderer, scene, camera, add, see, each, wall }, own) => {
      const sun = new THREE.DirectionalLight(0xffffff, 3).translateZ(200).translateX(90);
      Object.assign(sun.shadow.camera, { left: -200, right: 200, top: 200, bottom: -200 });
      renderer.shadowMap.enabled = wall(new THREE.MeshLambertMaterial(), 0).receiveShadow = sun.castShadow = true;
      const batch = new ours.ParticleBatch();
      scene.add(sun, batch);
      camera.position.z = 110;
      const placement = { position: [50, 50, 50], anchor: [50, 50, 50], scale: [-1.3, 1, 0.8] };
      await see();
      const empty = game.pixels(renderer.domElement);
      const [cpu, gpu] = await each([undefined, new ours.ParticleCompute(renderer)], async (compute) => {
        const player = add(own, { seed: 1, compute, placement });
        if (compute) batch.add(player.points);
        player.points.castShadow = true;
        player.update(0.8);
        await see();
        await see();
        const pixels = game.pixels(renderer.domElement);
        const hindrances = player.computed?.hindrances.map(Boolean);
        player.dispose();
        return { pixels, hindrances };
      });
      const differing = (other) => cpu.pixels.filter((level, at) => Math.abs(level - other[at]) > 8).length;
      return { drawn: differing(empty), wrong: differing(gpu.pixels), hindrances: gpu.hindrances };
    },
  );
  assert.deepEqual(seen.hindrances, [false, false, true]);
  assert.ok(seen.drawn > 5000 && seen.wrong < 100, JSON.stringify(seen));
});

test("a frame's upload and the memory do not grow, and a particle takes under 64 bytes", async () => {
  const systems = [2000, 40_000].map((count) => in3d(effect([spray(rate(count), size(0.05))], { loop: true })));
  const [few, many] = await stage("three-webgpu", systems, ({ ours, renderer, add, see, each }, own) => {
    const compute = new ours.ParticleCompute(renderer);
    const { queue } = renderer.backend.device;
    const write = queue.writeBuffer.bind(queue);
    let uploaded = 0;
    return each(own, async (system) => {
      const player = add(system, { compute, maxParticles: 4_000_000 });
      const frames = await each([1.2, 1 / 60, 1 / 60], async (seconds) => {
        uploaded = 0;
        queue.writeBuffer = (...given) => ((uploaded += given[4] ?? given[2].byteLength), write(...given));
        player.update(seconds);
        queue.writeBuffer = write;
        await see();
        return player.computed.deviceBytes;
      });
      const live = (await player.computed.readParticles()).length;
      const cap = player.simulator.maxParticles;
      player.dispose();
      return { uploaded, frames, live, cap, left: player.computed.deviceBytes };
    });
  });
  assert.deepEqual([many.live, many.cap, many.left], [40_000, 4_000_000, 0]);
  assert.ok(few.uploaded > 0 && many.uploaded < 2 * few.uploaded && many.uploaded < 10_000, `${many.uploaded}`);
  assert.ok(
    many.frames.every((bytes) => bytes === many.frames[0] && bytes < 64 * many.live),
    `${many.frames}`,
  );
});

test("on WebGL it plays on the CPU, and says so", async () => {
  const seen = await stage(
    "three-webgpu-on-webgl",
    solid(colors("#ff0000")),
    async ({ ours, renderer, add, see }, system) => {
      const compute = new ours.ParticleCompute(renderer);
      const { computed } = add(system, { compute });
      return [compute.fallback === computed.fallback, (await computed.readParticles()).length, (await see())[0] > 200];
    },
  );
  assert.deepEqual(seen, [true, 1, true]);
  assertWarned(/plays on the CPU .* using WebGL/);
});

test("a lowered cap, a refused buffer, a lost device and another renderer each leave it playing on the CPU", async () => {
  const seen = await stage("three-webgpu", SPRAY, async ({ ours, renderer, scene, camera, add, see, each }, system) => {
    const compute = new ours.ParticleCompute(renderer);
    const { device } = renderer.backend;
    const other = await (await game.hosts()).nodeRenderer("three-webgpu-on-webgl");
    const ruins = [
      (player) => (player.simulator.maxParticles = 290),
      async (player) => {
        const make = device.createBuffer;
        device.createBuffer = (descriptor) => make.call(device, { ...descriptor, usage: 0 });
        player.setColliders([{ shape: "heightField", heights: [-99, -99, -99, -99], columns: 2, size: 9 }]);
        player.update(0.05);
        delete device.createBuffer;
        await device.queue.onSubmittedWorkDone();
      },
      () => other.render(scene, camera),
      () => (device.destroy(), device.lost),
    ];
    camera.position.z = 110;
    return each(ruins, async (ruin) => {
      const player = add(system, { compute });
      player.update(0.5);
      const before = player.simulator.liveCount;
      await ruin(player);
      player.update(0.8 - player.simulator.clockMs / 1000);
      const drawer = compute.fallback ? other : renderer;
      await see(0, 0, () => drawer.render(scene, camera));
      const outcome = [before, Math.round(player.simulator.liveCount / 10), game.extent(drawer.domElement) !== null];
      player.dispose();
      return outcome;
    });
  });
  assert.deepEqual(
    seen,
    Array.from({ length: 4 }, () => [0, 24, true]),
  );
  assertWarned(/"maxParticles" was lowered/, /driver failed/, /another renderer/, /device was lost/);
});

test("an emitter that is kept on the CPU has events, and a play outlives its simulator's dispose", async () => {
  const system = together(in3d(effect([spray(burst(7))])), SPRAY);
  const seen = await stage("three-webgpu", system, async ({ ours, renderer, add, see }, own) => {
    const player = add(own, { compute: new ours.ParticleCompute(renderer), keepOnCpu: ["e0"] });
    let deaths = 0;
    player.on("death", () => deaths++);
    player.update(1.1);
    const counted = deaths;
    player.simulator.dispose();
    player.update(2);
    await see();
    return [counted, player.isFinished, player.computed.fallback];
  });
  assert.deepEqual(seen, [7, true, "it has been disposed of"]);
});

test("each mistake names its cure", async () => {
  const crowd = in3d(effect([spray(burst(20_000))]));
  const messages = await stage("three-webgpu", [SPRAY, crowd], ({ THREE, ours, renderer, add }, [system, large]) => {
    const compute = new ours.ParticleCompute(renderer);
    add(large, { compute });
    return [
      () => new ours.ParticleCompute(new THREE.WebGPURenderer()),
      () => new ours.ParticleCompute(game.renderer(9)),
      () => add(system, { compute: renderer }),
      () => add(system, { compute, keepOnCpu: ["spark"] }),
    ].map((act) => {
      try {
        return act();
      } catch ({ message }) {
        return message;
      }
    });
  });
  [/await renderer.init/, /for a WebGPURenderer/, /must be a ParticleCompute/, /sparks/].forEach((cure, index) =>
    assert.match(messages[index], cure),
  );
  assertWarned(/may have 20000 particles, and its "maxParticles" is 10000/);
});
