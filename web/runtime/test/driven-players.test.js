// Both players in Chromium, as a game drives them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { bind, burst, dot, effect, emitter, in3d, size, solid } from "../../test/support/effects.js";
import { assertNear } from "../../test/support/pictures.js";
import { page, stage } from "./stage.js";

const AIMED = {
  ...dot({ sprite: "square" }, { attached: true, ...bind({ "/position": "at" }) }),
  params: [{ name: "at", point: [50, 50, 0] }],
};
const DROP = effect([emitter({ ...burst(1), speed: 0, particle: size(2), lifetimeMs: 3000 })], {
  forces: { gravity: 100 },
});

test("on a canvas, a point is in the context's units, whether the effect is fitted or placed", async () => {
  const placement = { position: [10, 20], rotation: 1, scale: 0.5 };
  for (const options of [{}, { placement }, { placement, worldSpace: true }]) {
    const [left, top, right, bottom] = await page.evaluate(
      ([system, given]) => {
        const ctx = game.context(300, 200);
        new game.ParticleCanvasPlayer(system, ctx, { ...given, params: { at: [220, 60] } }).update(0.1);
        return game.extent(ctx.canvas);
      },
      [AIMED, options],
    );
    assertNear([(left + right) / 2, (top + bottom) / 2], [220, 60], 1);
  }
});

test("on a canvas, drops fall down the screen onto ground that is given by its y, and events say so", async () => {
  const grounds = [
    { shape: "plane", position: [0, 80] },
    { shape: "heightField", heights: [80, 80], size: 100 },
  ];
  for (const ground of grounds) {
    const hits = await page.evaluate(
      ([system, collider]) => {
        const options = { fit: false, worldSpace: true, stopped: true, colliders: [collider] };
        const player = new game.ParticleCanvasPlayer(system, game.context(), options);
        const seen = [];
        player.on("collision", ({ position, velocity, normal }) => seen.push(...position, ...velocity, ...normal));
        player.follow({ x: 70, y: 0, rotation: Math.PI / 2 }, { offset: [30, 40] });
        player.emit("sparks", 1, { velocity: [10, 0] });
        player.update(2);
        return seen;
      },
      [DROP, ground],
    );
    assertNear(hits, [40, 80, 0, 10, 100, 0, 0, -1, 0], 0.1);
  }
});

test("a bound material is drawn as it is now, by both players", async () => {
  const material = { cutoff: 0.5, lit: 0 };
  const bound = bind({ "/material/cutoff": "0.5 + 0.45 * k", "/material/lit": "j" });
  const params = ["k", "j"].map((name) => ({ name, default: 0, min: 0, max: 1 }));
  const system = { ...solid({ blend: "alpha", ...size(20) }, { material, ...bound }), params };
  const seen = await stage(system, ({ add, see }, given) => {
    const ctx = game.context(100, 100, "#000");
    const players = [add(given), new game.ParticleCanvasPlayer(given, ctx)];
    return [
      [0, 0],
      [1, 0],
      [0, 1],
    ].map(([k, j]) => {
      for (const player of players) player.set("k", k);
      for (const player of players) player.set("j", j);
      players[1].draw();
      return [see(undefined, 44, 58)[0], game.pixel(ctx.canvas, 44, 58)[0]];
    });
  });
  assertNear(seen.slice(0, 2).flat(), [255, 255, 0, 0], 2);
  assertNear([seen[2][0]], [seen[2][1]], 6);
  assert.ok(seen[2][0] < 240);
});

test("in world space, particles stay in the scene when the node that holds them moves, and attached ones do not", async () => {
  const seen = await stage(
    [solid({ sprite: "square" }), solid({ sprite: "square" }, { attached: true })],
    (given, systems) =>
      systems.map((system) => {
        const { THREE, scene, add, see } = given;
        const player = add(system, { worldSpace: true });
        const ship = new THREE.Group().add(player.points);
        scene.clear().add(ship);
        ship.position.x = -30;
        player.update(0.1);
        ship.position.x = 30;
        return [20, 50, 80].map((x) => see(undefined, x)[0] > 0);
      }),
  );
  assert.deepEqual(seen, [
    [true, false, false],
    [false, false, true],
  ]);
});

test("drops land on whatever a camera sees of a scene, and fall past it elsewhere", async () => {
  const landings = await stage(in3d(DROP), ({ THREE, renderer, scene, add }, system) => {
    const crate = new THREE.Mesh(new THREE.BoxGeometry(20, 20, 20), new THREE.MeshLambertMaterial());
    const glass = new THREE.Mesh(new THREE.BoxGeometry(20, 20, 20), new THREE.MeshBasicMaterial({ transparent: true }));
    crate.position.set(10, 0, -15);
    glass.position.set(-20, 0, 0);
    scene.add(crate, glass).background = new THREE.Color("white");
    const above = new THREE.PerspectiveCamera(70);
    above.position.set(0, 70, 20);
    above.lookAt(0, 0, 0);
    const player = add(system, { stopped: true });
    const solids = new game.SceneCollider({ thickness: 5, kill: true }).capture(renderer, scene, above);
    solids.dispose();
    player.setColliders([solids]);
    const seen = [];
    player.on("collision", ({ position, normal }) => seen.push(...position, ...normal));
    for (const position of [
      [10, 40, -15],
      [-20, 40, 0],
      [10, 40, 15],
    ])
      player.emit("sparks", 1, { position });
    player.update(2);
    return seen;
  });
  assertNear(landings, [10, 10, -15, 0, 1, 0], 0.2);
});

test("a flat mark that is born on a floor shows whole", async () => {
  const mark = in3d(dot({ sprite: "square", plane: "xz", ...size(12) }));
  const [alone, onFloor] = await stage(mark, ({ THREE, renderer, scene, add }, system) => {
    const camera = new THREE.PerspectiveCamera(45, 1, 1, 500);
    camera.position.set(37, 61, 83);
    camera.lookAt(0, 0, 0);
    add(system, { placement: {} }).update(0.1);
    const lit = () => {
      renderer.render(scene, camera);
      return game.pixels(renderer.domElement).filter((value, at) => at % 4 === 0 && value > 128).length;
    };
    const before = lit();
    const floor = new THREE.PlaneGeometry(300, 300).rotateX(-Math.PI / 2);
    scene.add(new THREE.Mesh(floor, new THREE.MeshBasicMaterial({ color: 0 })));
    return [before, lit()];
  });
  assert.ok(alone > 300);
  assert.equal(onFloor, alone);
});
