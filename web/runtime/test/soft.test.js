// Soft particles in the three.js player. In each test a white square is halfway through its fade, before a black wall.
import assert from "node:assert/strict";
import { test } from "node:test";
import { solid } from "../../test/support/effects.js";
import { assertNear } from "../../test/support/pictures.js";
import { page, stage } from "./stage.js";

const LOOK = { sprite: "square", blend: "alpha" };
const SOFT = solid(LOOK, { material: { soft: 10 } });
/** Half of white, blended in sRGB and in linear light. */
const [HALF, LINEAR_HALF] = [128, 188];

// The wall is behind only the square's left half. `levels` returns the left half's level, and then the right's.
await page.evaluate(() => {
  const { THREE } = game;
  globalThis.addWall = (scene) => {
    const wall = new THREE.Mesh(new THREE.PlaneGeometry(100, 999), new THREE.MeshBasicMaterial({ color: "black" }));
    scene.add(wall.translateZ(-5));
    return wall;
  };
  globalThis.levels = (see, composer, ratio = 1) => [45, 55].map((x) => see(composer, x * ratio, 50 * ratio)[0]);
});

test("edges are hard with no depth, and soft on the screen whatever the camera and the depth buffer", async () => {
  for (const buffer of [{}, { antialias: true }, { logarithmicDepthBuffer: true }, { reversedDepthBuffer: true }]) {
    const script = ({ THREE, renderer, scene, add, see }, system) => {
      addWall(scene);
      const player = add(system);
      const hard = levels(see);
      player.depthTexture = "auto";
      const parallel = new THREE.OrthographicCamera(0, 100, 100, 0, 3, 300).translateZ(70);
      const seeParallel = (_, x, y) => (renderer.render(scene, parallel), game.pixel(renderer.domElement, x, y));
      const soft = [...levels(see), ...levels(seeParallel)];
      return { levels: [...hard, ...soft], isReversed: parallel.reversedDepth };
    };
    const seen = await stage(SOFT, script, buffer);
    assert.equal(seen.isReversed, "reversedDepthBuffer" in buffer);
    assertNear(seen.levels, [255, 255, HALF, 255, HALF, 255], 2);
  }
});

test("they are soft in every kind of target, which is never read while it is drawn into", async () => {
  const seen = await stage(SOFT, async ({ THREE, scene, add, see, compose }, system) => {
    addWall(scene);
    const player = add(system);
    const depth = (type) => ({ depthTexture: new THREE.DepthTexture(100, 100, type) });
    const targets = [
      undefined,
      { samples: 4 },
      { stencilBuffer: true },
      depth(),
      { ...depth(THREE.FloatType), samples: 4 },
    ];
    const results = [];
    for (const target of targets) {
      const composer = await compose({ target });
      for (const source of target?.depthTexture ? ["auto", composer.readBuffer.depthTexture] : ["auto"]) {
        // The composer swaps its targets each time.
        player.depthTexture = source;
        results.push(levels(see, composer), levels(see, composer));
      }
    }
    return results;
  });
  assert.equal(seen.length, 14);
  for (const pair of seen) assertNear(pair, [LINEAR_HALF, 255], 2);
});

test("a game's own depth texture may have another resolution, under a pixel ratio", async () => {
  const seen = await stage(SOFT, ({ THREE, renderer, scene, camera, add, see }, system) => {
    const target = new THREE.WebGLRenderTarget(60, 40, { depthTexture: new THREE.DepthTexture(60, 40) });
    const wall = addWall(scene);
    renderer.setPixelRatio(2);
    renderer.setRenderTarget(target);
    renderer.render(scene, camera);
    renderer.setRenderTarget(null);
    wall.visible = false;
    add(system, { depthTexture: target.depthTexture });
    return levels(see, null, 2);
  });
  assertNear(seen, [HALF, 255], 2);
});

test("the distance is in the effect's units, and the option softens what declares none", async () => {
  const seen = await stage([SOFT, solid(LOOK)], ({ scene, add, see }, [soft, plain]) => {
    const wall = addWall(scene);
    wall.position.z = -10;
    const moves = [
      () => add(soft, { depthTexture: "auto", placement: { position: [50, 50, 0], anchor: [50, 50, 0], scale: 2 } }),
      () => {
        const player = add(soft, { depthTexture: "auto" });
        player.points.translateX(150).translateY(-50).scale.set(-2, 2, 2);
        return player;
      },
      () => add(plain, { depthTexture: "auto", soft: 20 }),
      () => add(soft, { depthTexture: "auto", soft: 20 }),
      () => add(plain, { depthTexture: "auto" }),
    ];
    return moves.map((move) => {
      const player = move();
      const [level] = levels(see);
      player.dispose();
      return level;
    });
  });
  assertNear(seen, [HALF, HALF, HALF, 255, 255], 2);
});

test("solids' depth is drawn once for all players, in a viewport, and the scene is left as it was", async () => {
  const seen = await stage(SOFT, ({ THREE, renderer, scene, add, see }, system) => {
    addWall(scene);
    const glass = addWall(scene).translateX(100);
    glass.material.transparent = true;
    glass.renderOrder = -1;
    const background = (scene.background = new THREE.Color("#000000"));
    add(system, { depthTexture: "auto" });
    add(system, { depthTexture: "auto" }).points.translateY(30);
    renderer.setViewport(50, 0, 50, 50);
    const pair = [73, 76].map((x) => see(null, x, 75)[0]);
    const isRestored = scene.background === background && glass.material.visible && renderer.shadowMap.autoUpdate;
    return { pair, calls: renderer.info.render.calls, isRestored };
  });
  assertNear(seen.pair, [HALF, 255], 2);
  assert.deepEqual([seen.calls, seen.isRestored], [5, true]);
});
