// Many three.js players in one batch.
import assert from "node:assert/strict";
import { test } from "node:test";
import { colors, opacity, size, solid, together } from "../../test/support/effects.js";
import { assertNear } from "../../test/support/pictures.js";
import { recipe } from "../../test/support/tools.js";
import { stage } from "./stage.js";

const pane = (color, z, look = {}) =>
  solid({ sprite: "square", blend: "alpha", ...colors(color), ...look }, { position: [50, 50, z] });

test("fifty pooled explosions take at most 3 draws and one upload, and look as they do apart", async () => {
  const seen = await stage(recipe(3, "explosion"), ({ renderer, scene, camera, add, see }, system) => {
    const batch = new game.ParticleBatch();
    const pool = new game.EffectPool({ maxParticles: 100_000 });
    pool.add("boom", () => add(system, { seed: 1 }));
    const players = Array.from({ length: 50 }, (_, at) => {
      return pool.spawn("boom", { position: [(at % 8) * 12 + 8, (at >> 3) * 12 + 8, 0], scale: 0.07 }).player;
    });
    pool.update(0.3);
    const shoot = () => ({
      calls: (see(), game.gpuCalls(() => renderer.render(scene, camera))),
      data: game.pixels(renderer.domElement),
    });
    const apart = shoot();
    scene.add(batch.add(...players.map(({ points }) => points)));
    const joined = shoot();
    const differences = joined.data.filter((level, at) => Math.abs(level - apart.data[at]) > 8).length;
    return {
      apart: apart.calls,
      joined: joined.calls,
      differences,
      lit: joined.data.filter((level) => level > 40).length,
    };
  });
  assert.ok(seen.apart.draws >= 50 && seen.apart.uploads === 50, JSON.stringify(seen));
  assert.ok(seen.joined.draws <= 3 && seen.joined.uploads === 1, JSON.stringify(seen));
  assert.ok(seen.lit > 11_000 && seen.differences < 40, JSON.stringify(seen));
});

test("its players' quads are sorted against each other, from either side", async () => {
  const half = opacity(0.5);
  const systems = [together(pane("#ff0000", -5, half), pane("#0000ff", 5, half)), pane("#00ff00", 1, half)];
  const seen = await stage(systems, ({ scene, camera, add, see }, own) => {
    scene.add(new game.ParticleBatch().add(...own.map((system) => add(system).points)));
    const front = see();
    camera.position.z = -50;
    camera.lookAt(50, 50, 0);
    return [...front, ...see()];
  });
  assertNear(seen, [32, 64, 128, 128, 64, 32], 2);
});

test("a player that cannot be drawn with the rest draws itself, and so does one that has left", async () => {
  const seen = await stage(pane("#ff0000", 0, { blend: undefined }), ({ THREE, scene, renderer, add, see }, system) => {
    const batch = new game.ParticleBatch();
    const [first, second, third] = [0, 1, 2].map(() => add(system));
    scene.add(batch.add(first.points, new THREE.Group().add(second.points), third.points));
    const steps = [
      () => {},
      () => batch.add(add(system, { blending: THREE.SubtractiveBlending }).points),
      () => (first.points.renderOrder = 1),
      () => scene.add(third.points),
      () => (second.points.parent.visible = false),
      () => ((second.points.parent.visible = true), batch.dispose()),
    ];
    return steps.map((step) => (step(), see(), [renderer.info.render.calls, renderer.info.render.triangles / 2]));
  });
  assert.deepEqual(seen.flat(), [1, 3, 2, 4, 3, 4, 4, 4, 3, 3, 4, 4]);
});

test("its meshes keep each player's place, mirror and lights, and cast shadows", async () => {
  const lamp = solid(size(0.001), { position: [50, 50, 20], light: { radius: 60, color: "#ffffff" } });
  const rock = solid({ mesh: "cube", ...colors("#606060") });
  const systems = [together(rock, lamp), rock];
  const seen = await stage(systems, ({ THREE, scene, renderer, add, see }, own) => {
    const players = own.map((system) => add(system));
    players[0].points.position.x = -25;
    players[1].points.translateX(125).scale.x = -1;
    const look = () => [...see(null, 25), ...see(null, 75)];
    const apart = look();
    const batch = new game.ParticleBatch().translateY(9);
    scene.add(batch);
    for (const { points } of players) batch.attach(points);
    const [joined, calls] = [look(), renderer.info.render.calls];

    const wall = new THREE.Mesh(new THREE.PlaneGeometry(999, 999), new THREE.MeshLambertMaterial()).translateZ(-20);
    const sun = new THREE.DirectionalLight(0xffffff, 3).translateZ(200).translateY(200);
    Object.assign(sun.shadow.camera, { left: -200, right: 200, top: 200, bottom: -200 });
    renderer.shadowMap.enabled = wall.receiveShadow = sun.castShadow = true;
    scene.add(wall, sun);
    const shadows = [false, true].map((casts) => ((batch.castShadow = casts), see(null, 68, 68)[0] > 100));
    return { apart, joined, calls, shadows };
  });
  assertNear(seen.joined, seen.apart, 1);
  assert.ok(seen.apart[0] > seen.apart[3] + 30, `${seen.apart}`);
  assert.deepEqual([seen.calls, seen.shadows], [1, [true, false]]);
});

test("effects whose sprites fill an atlas go to another, and dispose gives everything back", async () => {
  const seen = await stage(pane("#ffffff", 0, { sprite: "big" }), ({ scene, renderer, add, see }, system) => {
    const batch = new game.ParticleBatch();
    const players = [0xff0000ff, 0xff00ff00].map((rgba, index) => {
      const data = new Uint8Array(new Uint32Array(4096 * 2048).fill(rgba).buffer);
      const player = add(system, { sprites: { big: { width: 4096, height: 2048, data } } });
      batch.add(player.points.translateX(index * 50 - 25));
      return player;
    });
    scene.add(batch);
    const found = [...see(null, 25), ...see(null, 75), renderer.info.render.calls];
    for (const own of [...players, batch]) own.dispose();
    return [...found, (see(), renderer.info.memory.textures), renderer.info.memory.geometries];
  });
  assert.deepEqual(seen, [255, 0, 0, 0, 255, 0, 2, 0, 0]);
});
