// Lit particles in a three.js scene, and the lights that effects lend it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ParticleLights } from "particle-runtime/three";
import { burst, colors, size, solid, together } from "../../test/support/effects.js";
import { assertNear } from "../../test/support/pictures.js";
import { page, stage } from "./stage.js";

const ROCK = solid({ mesh: "cube", ...colors("#c09060") });
const SMOKE = solid({ sprite: "square", blend: "alpha", ...colors("#c09060") }, { material: { lit: 1 } });
/** A light whose particle is too small to see. */
const lamp = (light, position = [50, 50, 30], overrides = {}) =>
  solid(size(0.001), { position, light: { radius: 60, color: "#ffffff", ...light }, ...overrides });

test("a rock is about as bright as a Lambert material, under each kind of light and with tone mapping", async () => {
  const seen = await stage(ROCK, async ({ THREE, renderer, scene, add, see, compose }, system) => {
    const box = new THREE.Mesh(new THREE.BoxGeometry(20, 20, 20), new THREE.MeshLambertMaterial({ color: "#c09060" }));
    scene.add(box.translateX(50).translateY(50));
    const player = add(system);
    const composer = await compose();
    const lights = [
      new THREE.AmbientLight("#ffe0c0", 1),
      new THREE.HemisphereLight("#80a0ff", "#604020", 4),
      new THREE.DirectionalLight("#ffffff", 2.5).translateZ(2),
      new THREE.PointLight("#ffffff", 1500).translateX(60).translateY(50).translateZ(40),
      Object.assign(new THREE.SpotLight("#ffffff", 3000), { target: box }).translateX(50).translateY(60).translateZ(50),
    ];
    return [THREE.NoToneMapping, THREE.ACESFilmicToneMapping].flatMap((toneMapping) =>
      lights.map((light) => {
        renderer.toneMapping = toneMapping;
        scene.add(light);
        const pair = [true, false].map((isOurs) => {
          [player.visible, box.visible] = [isOurs, !isOurs];
          return [...see(), ...see(composer)];
        });
        scene.remove(light);
        return pair;
      }),
    );
  });
  for (const [ours, lambert] of seen) {
    assert.ok(lambert[0] > 60);
    assertNear(ours, lambert, 8);
  }
});

test("smoke has the scene's lights, or the preview's where there are none or it is told to", async () => {
  const seen = await stage(SMOKE, ({ THREE, scene, add, see }, system) => {
    const player = add(system);
    const sun = new THREE.DirectionalLight("#ffffff", Math.PI);
    sun.position.set(0, 0, 1);
    const steps = [
      () => {},
      () => scene.add(new game.ParticleLights(2)),
      () => scene.add(sun),
      () => (sun.intensity = 0),
      () => (sun.visible = false),
      () => ((sun.visible = true), player.dispose(), add(system, { lighting: "preview" })),
    ];
    return steps.map((step) => (step(), see()));
  });
  const [preview] = seen;
  assert.ok(preview[0] > 150 && preview[0] < 190, `${preview}`);
  assertNear(seen.flat(), [preview, preview, [192, 144, 96], [0, 0, 0], preview, preview].flat(), 2);
});

test("an effect's own light counts once, whether or not it is lent, and lights other effects once it is", async () => {
  for (const lit of [ROCK, SMOKE]) {
    const light = lamp({ intensity: 0.2 });
    const seen = await stage([together(lit, light), lit, light], ({ THREE, scene, add, see }, [both, ...apart]) => {
      const player = add(both);
      const steps = [
        () => scene.add(new THREE.AmbientLight("#000000")),
        () => scene.add(new game.ParticleLights(1)),
        () => (player.dispose(), apart.forEach((system) => add(system))),
      ];
      return steps.map((step) => (step(), see(null, 52)));
    });
    assert.ok(seen[0][0] > 100, `${seen[0]}`);
    assertNear(seen[1], seen[0], 1);
    assertNear(seen[2], seen[0], 8);
  }
});

test("a lent light is in the world's units, and lights a game's wall as the formula says", async () => {
  const seen = await stage(lamp({ intensity: 0.25, radius: 120 }, [0, 0, 60]), ({ THREE, scene, add, see }, system) => {
    const pool = new game.ParticleLights(2).translateX(7);
    scene.add(pool, new THREE.Mesh(new THREE.PlaneGeometry(999, 999), new THREE.MeshLambertMaterial()));
    add(system).points.translateX(50).translateY(50).scale.setScalar(0.5);
    const [level] = see();
    const [{ distance, decay, intensity }, spare] = pool.lights;
    const position = pool.lights[0].getWorldPosition(new THREE.Vector3());
    return { level, light: [...position, distance, decay, intensity], spare: [spare.visible, spare.intensity] };
  });
  assertNear(seen.light, [50, 50, 30, 60, 1, Math.PI * 0.25 * 60], 1e-3);
  assert.deepEqual(seen.spare, [true, 0]);
  const light = 0.25 * 2 * (1 - 0.5 ** 4) ** 2;
  assertNear(seen.level, 255 * (1.055 * light ** (1 / 2.4) - 0.055), 1);
});

test("the most important lights win, and one that cannot be seen has no place", async () => {
  const lamps = [
    lamp({ intensity: 1 }, [10, 50, 0]),
    lamp({ intensity: 3 }, [20, 50, 0]),
    lamp({ intensity: 2 }, [30, 50, 0]),
    lamp({ intensity: 9 }, [40, 50, -900]),
    lamp({ intensity: 99 }, [50, 50, 120]),
  ];
  const seen = await stage(lamps, ({ scene, add, see }, systems) => {
    const pool = new game.ParticleLights(2);
    scene.add(pool);
    const players = systems.map((system) => add(system));
    const steps = [
      () => {},
      () => (players[1].visible = false),
      () => (players[2].hidden = [true]),
      () => players[0].points.removeFromParent(),
      () => players[3].update(5),
    ];
    const shining = () => pool.lights.filter(({ intensity }) => intensity > 0).map(({ position }) => position.x);
    return steps.map((step) => (step(), see(), shining().toSorted()));
  });
  assert.deepEqual(seen, [[20, 30], [10, 30], [10, 40], [40], []]);
});

test("no shader is compiled as pooled effects start, light up and end", async () => {
  const late = { ...burst(3, 200), lifetimeMs: 300 };
  const system = together(
    lamp({}, [50, 50, 30], late),
    solid({ mesh: "rock" }, late),
    solid({ mesh: "sphere", blend: "additive" }, { ...late, material: { fresnel: 2 } }),
    solid({ sprite: "smoke", blend: "alpha" }, { ...late, material: { lit: 1, soft: 5 } }),
  );
  const seen = await stage(system, ({ THREE, renderer, scene, add, see }, own) => {
    const wall = new THREE.Mesh(new THREE.PlaneGeometry(999, 999), new THREE.MeshStandardMaterial());
    const [sun, lights] = [new THREE.DirectionalLight(), new game.ParticleLights(4)];
    renderer.shadowMap.enabled = sun.castShadow = wall.receiveShadow = true;
    scene.add(wall, sun, lights);
    const pool = new game.EffectPool();
    pool.add("blast", () => {
      const player = add(own, { depthTexture: "auto" });
      player.points.castShadow = true;
      return player;
    });
    const [programs, shining] = [new Set(), new Set()];
    for (let frame = 0; frame < 16; frame++) {
      if (frame < 3) pool.spawn("blast", { position: [50, 50, 50] });
      see();
      pool.update(0.1);
      // Nothing is born until the third frame, and three.js takes two to settle its shadows.
      if (frame > 0) programs.add(renderer.info.programs.map(({ id }) => id).join());
      shining.add(lights.lights.filter(({ intensity }) => intensity > 0).length);
    }
    return { programs: programs.size, shining: [...shining] };
  });
  assert.deepEqual(seen, { programs: 1, shining: [0, 2, 4] });
});

test("a second pool stays dark and says so, and a count must be a count", async () => {
  const seen = await stage(lamp({}), ({ scene, add, see }, system) => {
    const pools = [0, 1].map(() => new game.ParticleLights(1));
    scene.add(...pools);
    add(system);
    return (see(), pools.map(({ lights }) => lights[0].intensity > 0));
  });
  assert.deepEqual(seen, [true, false]);
  assert.match(page.problems.splice(0).join(), /two ParticleLights/);
  assert.throws(() => new ParticleLights(1.5), /"count" must be a whole number/);
});
