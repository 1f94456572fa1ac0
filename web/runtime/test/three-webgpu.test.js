// The player for a WebGPURenderer, on both its back ends, among what a real game has.
import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { openGame } from "../../test/support/browser.js";
import { burst, colors, effect, emitter, in3d, opacity, size, solid, together } from "../../test/support/effects.js";
import { NODE_RENDERERS } from "../../test/support/host-names.js";
import { assertNear } from "../../test/support/pictures.js";
import { recipe } from "../../test/support/tools.js";
import { nodeStage } from "./node-stage.js";

const { page, reload, close } = await openGame({ webgpu: true });
after(close);
afterEach(() => assert.deepEqual(page.problems.splice(0), []));

const stage = nodeStage({ page, reload });

const BROWN = [128, 64, 32];
const square = (color, look = {}, overrides = {}) =>
  solid({ sprite: "square", blend: "alpha", ...colors(color), ...look }, overrides);
const cube = (color, look = {}) => solid({ mesh: "cube", ...colors(color), ...look }, { material: { lit: 0 } });
const EXPLOSION = recipe(3, "explosion");

for (const name of NODE_RENDERERS) {
  test(`${name}: an opaque particle keeps its colour by default, through a pass and drawn direct`, async () => {
    const systems = [square("#804020"), square("#804020", { blend: "additive" }), cube("#804020")];
    const seen = await stage(name, systems, ({ THREE, TSL, renderer, scene, camera, add, see, each }, own) => {
      const passed = new THREE.RenderPipeline(renderer, TSL.pass(scene, camera));
      const direct = new THREE.DirectRenderPipeline(renderer);
      return each(own, async (system) => {
        const player = add(system);
        const ways = [undefined, () => passed.render(), () => direct.render(scene, camera)];
        const pixels = await each(ways, (way) => see(50, 50, way));
        player.dispose();
        return pixels;
      });
    });
    for (const pixel of seen.flat()) assertNear(pixel, BROWN, 2);
  });

  test(`${name}: by default, it draws what a WebGLRenderer does through a composer`, async () => {
    const mean = await stage(name, EXPLOSION, async ({ renderer, camera, add, see }, system) => {
      camera.position.z = 130;
      const other = new game.ParticleSystemPlayer(system, { seed: 0 });
      const otherScene = new game.THREE.Scene().add(other.points);
      const composer = await game.composer(game.renderer(100), otherScene, camera.clone());
      for (const player of [add(system, { seed: 0 }), other]) player.update(0.4);
      composer.render();
      await see();
      const [ours, theirs] = [renderer, composer.renderer].map(({ domElement }) => game.pixels(domElement));
      const lit = [...theirs.keys()].filter((at) => at % 4 < 3 && theirs[at] > 10);
      return lit.length > 1000 && lit.reduce((sum, at) => sum + Math.abs(ours[at] - theirs[at]), 0) / lit.length;
    });
    assert.ok(mean !== false && mean < 1.5, `${mean}`);
  });

  test(`${name}: with no background, added light still shows over the page`, async () => {
    const glows = [square("#ff8000", { blend: "additive" }), cube("#ff8000", { blend: "additive" })];
    const seen = await stage(name, glows, ({ renderer, scene, add, see, each }, systems) => {
      scene.background = null;
      return each(systems, async (system) => {
        const player = add(system);
        await see();
        player.dispose();
        return game.pixel(renderer.domElement, 50, 50);
      });
    });
    assertNear(seen[0], [255, 128, 0, 255], 2);
    assert.ok(seen[1][0] === 255 && seen[1][3] === 255, `${seen[1]}`);
  });

  test(`${name}: fog takes smoke and meshes to its colour as it does a wall, and light to nothing`, async () => {
    const systems = [square("#804020"), cube("#804020"), square("#804020", { blend: "additive" })];
    const seen = await stage(name, systems, async ({ THREE, scene, add, see, each, wall }, own) => {
      scene.fog = new THREE.Fog("#4080c0", 0, 100);
      const plain = wall(new THREE.MeshBasicMaterial({ color: "#804020" }), 0);
      const expected = await see();
      plain.visible = false;
      const players = own.map((system) => add(system));
      players[1].points.position.z = -10;
      const only = (player) => (players.forEach((other) => (other.visible = other === player)), see());
      const found = await each(players, only);
      Object.assign(players[2].points.material, { fog: false, needsUpdate: true });
      return { expected, found, unfogged: await see() };
    });
    assertNear([...seen.found.flat(), ...seen.unfogged], [...seen.expected, ...seen.expected, 93, 44, 20, ...BROWN], 2);
  });

  test(`${name}: a clipping group cuts it, and a game's own blending holds`, async () => {
    const systems = [square("#ffffff"), cube("#ffffff"), square("#ff0000", { blend: undefined, ...opacity(1) })];
    const seen = await stage(name, systems, async ({ THREE, renderer, scene, add, see, each }, own) => {
      const group = new THREE.ClippingGroup();
      group.clippingPlanes = [new THREE.Plane(new THREE.Vector3(1, 0, 0), -50)];
      scene.add(group);
      const extents = await each(own.slice(0, 2), async (system) => {
        group.add(add(system).points);
        return (await see(), game.extent(renderer.domElement));
      });
      group.visible = false;
      scene.background.set("#ffff00");
      add(own[2], { blending: THREE.MultiplyBlending });
      return [...extents.flat(), ...(await see())];
    });
    assertNear(seen, [50, 41, 59, 59, 50, 38, 62, 62, 255, 0, 0], 1);
  });

  test(`${name}: a rock is about as bright as a Lambert material, under each kind of light`, async () => {
    const rock = solid({ mesh: "cube", ...colors("#c09060") });
    const seen = await stage(name, rock, ({ THREE, renderer, scene, add, see, each }, system) => {
      const box = new THREE.Mesh(
        new THREE.BoxGeometry(20, 20, 20),
        new THREE.MeshLambertMaterial({ color: "#c09060" }),
      );
      scene.add(box.translateX(50).translateY(50));
      renderer.toneMapping = THREE.ACESFilmicToneMapping;
      const player = add(system);
      const lights = [
        new THREE.AmbientLight("#ffe0c0", 1),
        new THREE.HemisphereLight("#80a0ff", "#604020", 4).translateZ(1),
        new THREE.DirectionalLight("#ffffff", 2.5).translateZ(2),
        new THREE.PointLight("#ffffff", 1500).translateX(60).translateY(50).translateZ(40),
      ];
      return each(lights, async (light) => {
        scene.add(light);
        const pair = await each(
          [true, false],
          (isOurs) => (([player.visible, box.visible] = [isOurs, !isOurs]), see()),
        );
        scene.remove(light);
        return pair;
      });
    });
    for (const [ours, lambert] of seen) {
      assert.ok(lambert[0] > 60);
      assertNear(ours, lambert, 8);
    }
  });

  test(`${name}: an effect's own light counts once, and lights the scene once it is lent`, async () => {
    const lamp = solid(size(0.001), {
      position: [50, 50, 30],
      light: { radius: 60, color: "#ffffff", intensity: 0.2 },
    });
    const system = together(square("#c09060", {}, { material: { lit: 1 } }), lamp);
    const [before, lent] = await stage(name, system, async ({ THREE, ours, scene, add, see, wall }, own) => {
      add(own);
      wall(new THREE.MeshLambertMaterial(), -1);
      scene.add(new THREE.AmbientLight("#000000"));
      const look = async () => ({ smoke: await see(52), wall: (await see(65))[0] });
      return [await look(), (scene.add(new ours.ParticleLights(1)), await look())];
    });
    assertNear(lent.smoke, before.smoke, 1);
    assert.ok(before.smoke[0] > 100 && before.wall === 0 && lent.wall > 60, JSON.stringify([before, lent]));
  });

  test(`${name}: only an opaque mesh casts a shadow, from off screen too, and takes one`, async () => {
    const systems = [solid({ mesh: "cube" }), cube("#ffffff", { blend: "alpha", sprite: "square" }), square("#ffffff")];
    const seen = await stage(name, systems, ({ THREE, renderer, scene, add, see, each, wall }, own) => {
      const sun = new THREE.DirectionalLight(0xffffff, 3).translateZ(200);
      Object.assign(sun.shadow.camera, { left: -200, right: 200, top: 200, bottom: -200 });
      renderer.shadowMap.enabled = wall(new THREE.MeshLambertMaterial(), -20).receiveShadow = sun.castShadow = true;
      scene.add(sun);
      const [caster, ...others] = own.map((system) => add(system).points.translateZ(90));
      for (const points of others) points.castShadow = true;
      const steps = [
        () => {},
        () => (caster.castShadow = true),
        () => add(own[0]),
        () => (scene.children.at(-1).receiveShadow = true),
      ];
      return each(steps, async (step) => (step(), (await see())[0] > 200));
    });
    assert.deepEqual(seen, [true, false, true, false]);
  });

  test(`${name}: only an opaque mesh has a place in a pass with an override material`, async () => {
    const system = together(cube("#804020"), square("#ffffff", size(15)));
    const seen = await stage(name, system, async ({ THREE, renderer, scene, add, see }, own) => {
      add(own);
      scene.overrideMaterial = new THREE.MeshBasicMaterial({ color: "lime" });
      return [...(await see()), ...game.extent(renderer.domElement)];
    });
    assertNear(seen, [0, 255, 0, 38, 38, 62, 62], 1);
  });

  test(`${name}: edges are soft whatever the depth buffer, and against a game's own depth`, async () => {
    const soft = square("#ffffff", {}, { material: { soft: 10 } });
    for (const buffer of [
      {},
      { antialias: true },
      { logarithmicDepthBuffer: true },
      { reversedDepthBuffer: true },
      { stencil: true },
    ]) {
      const script = async ({ THREE, renderer, scene, camera, add, see, each, wall }, system) => {
        const behind = wall(new THREE.MeshBasicMaterial({ color: "black" }), -5);
        const target = new THREE.RenderTarget(60, 40, { depthTexture: new THREE.DepthTexture(60, 40) });
        renderer.setRenderTarget(target);
        renderer.render(scene, camera);
        renderer.setRenderTarget(null);
        const player = add(system);
        return each([undefined, "auto", target.depthTexture], async (source) => {
          player.depthTexture = source;
          behind.visible = source !== target.depthTexture;
          return (await see())[0];
        });
      };
      assertNear(await stage(name, soft, script, buffer), [255, 188, 188], 2);
    }
  });

  test(`${name}: a mirror that is drawn in the middle of a render leaves the view its own quads`, async () => {
    const seen = await stage(
      name,
      square("#ffffff"),
      async ({ THREE, renderer, scene, camera, add, see, wall }, system) => {
        add(system);
        const [target, aside] = [
          new THREE.RenderTarget(9, 9),
          camera
            .clone()
            .translateX(50)
            .translateZ(-50)
            .rotateY(Math.PI / 2),
        ];
        const glass = wall(new THREE.MeshBasicMaterial({ transparent: true, opacity: 0 }), 20);
        glass.renderOrder = 1;
        glass.onBeforeRender = (_renderer, _scene, from) => {
          if (from !== camera) return;
          const current = renderer.getRenderTarget();
          renderer.setRenderTarget(target);
          renderer.render(scene, aside);
          renderer.setRenderTarget(current);
        };
        return (await see(), game.extent(renderer.domElement));
      },
    );
    assertNear(seen, [41, 41, 59, 59], 1);
  });

  test(`${name}: fifty pooled explosions in a batch take at most 3 draws, and nothing is compiled as they play`, async () => {
    const seen = await stage(name, EXPLOSION, async ({ ours, renderer, scene, camera, add, see }, system) => {
      const batch = new ours.ParticleBatch();
      const pool = new game.EffectPool({ maxParticles: 100_000 });
      const count = () => game.gpuCalls(() => renderer.render(scene, camera));
      const empty = (await see(), count().draws);
      pool.add("boom", () => {
        const player = add(system);
        batch.add(player.points);
        return player;
      });
      scene.add(batch);
      for (let at = 0; at < 50; at++) pool.spawn("boom", { position: [at * 2, 50, 0], scale: 0.1 });
      await see();
      await see();
      const frames = Array.from({ length: 8 }, () => (pool.update(0.1), count()));
      const most = (key) => Math.max(...frames.map((calls) => calls[key]));
      return {
        draws: most("draws") - empty,
        uploads: most("uploads"),
        compiles: most("compiles"),
        isShown: game.extent(renderer.domElement) !== null,
      };
    });
    assert.ok(seen.draws <= 3, `${seen.draws}`);
    assert.deepEqual([seen.uploads, seen.compiles, seen.isShown], [1, 0, true]);
  });

  test(`${name}: a second player compiles nothing, and dispose gives its textures back`, async () => {
    const seen = await stage(
      name,
      together(cube("#804020"), square("#ffffff")),
      async ({ renderer, scene, camera, add, see }, system) => {
        const players = [add(system)];
        await see();
        const withOne = renderer.info.memory.textures;
        players.push(add(system));
        const { compiles } = game.gpuCalls(() => renderer.render(scene, camera));
        for (const player of players) player.dispose();
        return [compiles, (await see(), withOne - renderer.info.memory.textures)];
      },
    );
    // The atlas, and the first player's table.
    assert.deepEqual(seen, [0, 2]);
  });

  test(`${name}: drops land on whatever a camera sees of a scene`, async () => {
    const drop = in3d(effect([emitter({ ...burst(1), speed: 0, lifetimeMs: 3000 })], { forces: { gravity: 100 } }));
    const landings = await stage(name, drop, async ({ THREE, ours, renderer, scene, add }, system) => {
      const crate = new THREE.Mesh(new THREE.BoxGeometry(20, 20, 20), new THREE.MeshLambertMaterial());
      scene.add(crate.translateX(10).translateZ(-15));
      const above = new THREE.PerspectiveCamera(70).translateY(70).translateZ(20);
      above.lookAt(0, 0, 0);
      const player = add(system, { stopped: true });
      const solids = await new ours.SceneCollider({ columns: 250, thickness: 5, kill: true }).capture(
        renderer,
        scene,
        above,
      );
      player.setColliders([solids]);
      const seen = [];
      player.on("collision", ({ position, normal }) => seen.push(...position, ...normal));
      for (const z of [-15, 15]) player.emit("sparks", 1, { position: [10, 40, z] });
      player.update(2);
      return seen;
    });
    assertNear(landings, [10, 10, -15, 0, 1, 0], 0.3);
  });
}

test("each player, given the other's renderer, says which import to use", async () => {
  const messages = await stage("three-webgpu-on-webgl", square("#ffffff"), ({ ours, renderer, camera }, system) =>
    [
      [game, renderer],
      [ours, game.renderer(9)],
    ].map(([{ ParticleSystemPlayer }, other]) => {
      try {
        return other.render(new game.THREE.Scene().add(new ParticleSystemPlayer(system).points), camera);
      } catch ({ message }) {
        return message;
      }
    }),
  );
  assert.match(messages[0], /import from "particle-runtime\/three-webgpu"/);
  assert.match(messages[1], /import from "particle-runtime\/three"/);
});
