import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { ParticleSystemPlayer } from "particle-runtime/three";
import { MultiplyBlending, NormalBlending } from "three";
import { openGame } from "../../test/support/browser.js";
import {
  colors,
  dot,
  effect,
  erosion,
  fountain,
  in3d,
  LOOKS,
  opacity,
  SHADED_LOOKS,
  size,
} from "../../test/support/effects.js";
import { assertNear } from "../../test/support/pictures.js";

const { page, close } = await openGame();
after(close);
afterEach(() => assert.deepEqual(page.problems.splice(0), []));

/**
 * Plays an effect before a camera that sees the field's front at 200×200 pixels, and returns what `script` returns.
 * The script's `shoot` renders, and tells what was drawn.
 */
const play = (system, options, script = ({ shoot }) => shoot(), background = "#000000") =>
  page.evaluate(`{
    const player = new game.ParticleSystemPlayer(${JSON.stringify(system)}, ${JSON.stringify(options)});
    const [renderer, scene] = [game.renderer(200, "${background}"), new game.THREE.Scene().add(player.points)];
    const camera = new game.THREE.PerspectiveCamera(90);
    camera.position.set(50, 50, 50);
    const shoot = () => {
      renderer.render(scene, camera);
      const canvas = renderer.domElement;
      return { extent: game.extent(canvas), centre: game.pixel(canvas, 100, 100), ...renderer.info.render };
    };
    const result = (${script})({ player, renderer, scene, camera, shoot });
    player.dispose();
    result;
  }`);

test("it is built and updated with no renderer, and capacity caps it", () => {
  const player = new ParticleSystemPlayer(effect(), { capacity: 30 });
  player.update(0.25);
  assert.deepEqual([player.points.isObject3D, player.simulator.clockMs, player.simulator.liveCount], [true, 250, 30]);
  player.dispose();
  player.dispose();
});

test("all sprites and blends take one instanced draw", async () => {
  const { calls, triangles } = await play(in3d(LOOKS.smoke), {}, ({ player, camera, shoot }) => {
    player.update(0.2);
    camera.position.z = 150;
    return shoot();
  });
  assert.deepEqual([calls, triangles], [1, 2 * (15 + 15 + 40)]);
});

test("so do materials among plain quads, and dispose frees their table", async () => {
  const found = await play(in3d(SHADED_LOOKS.mixed), {}, ({ player, renderer, camera, shoot }) => {
    const before = renderer.info.memory.textures;
    player.update(0.2);
    camera.position.z = 150;
    const { calls, triangles } = shoot();
    player.dispose();
    return [calls, triangles, renderer.info.memory.textures - before];
  });
  assert.deepEqual(found, [1, 2 * (12 + 40 + 12 + 8), 0]);
});

test("a share of additive covers that much less, whatever the blending and with or without a material", async () => {
  for (const material of [{ additive: 0.25 }, { additive: 0.25, cutoff: 0.5 }]) {
    for (const options of [{}, { blending: NormalBlending }, { blending: MultiplyBlending }]) {
      const system = dot({ ...colors("#ff0000"), sprite: "square" }, { material });
      assertNear((await play(system, options, undefined, "#0000ff")).centre, [255, 0, 64, 255], 1);
    }
  }
});

test("a map that is missing reads as 1", async () => {
  const system = dot({ sprite: "square" }, { material: { ...erosion(0.8), erodeMap: "gone" } });
  assert.deepEqual((await play(system, {})).centre, [255, 255, 255, 255]);
  assert.match(page.problems.splice(0).join(), /the erosion map "gone"/);
});

test("each render shows the present, as the count grows", async () => {
  const counts = await play(fountain(2000), {}, ({ player, shoot }) =>
    [100, 900, 200].map((timeMs) => (player.seek(timeMs), shoot().triangles / 2 - player.simulator.liveCount)),
  );
  assert.deepEqual(counts, [0, 0, 0]);
});

test("moving or scaling points carries the effect, and particles stay round and face the camera", async () => {
  const extents = await play(dot(), {}, ({ player: { points }, shoot }) => {
    const moves = [
      () => {},
      () => (points.position.x = 20),
      () => (points.position.set(25, 25, 0), points.scale.setScalar(0.5)),
      () => (
        points.position.set(50, 50, 50),
        (points.position.y = 0),
        points.scale.setScalar(1),
        (points.rotation.y = Math.PI / 2)
      ),
      () => ((points.rotation.y = 0), points.position.set(-50, 25, 0), points.scale.set(2, 0.5, 1)),
      () => (points.position.set(100, 0, 0), points.scale.set(-1, 1, 1)),
    ];
    return moves.map((move) => (move(), shoot().extent));
  });
  const whole = [80, 80, 120, 120];
  assertNear(extents.flat(), [whole, [120, 80, 160, 120], [90, 90, 110, 110], whole, whole, whole].flat(), 1);
});

test("pixelScale is a size-1 particle's width in pixels at one unit of depth, whatever the object's scale", async () => {
  const extents = await play(dot(), { pixelScale: 600 }, ({ player: { points }, shoot }) => {
    const before = shoot().extent;
    points.position.set(45, 45, 0);
    points.scale.setScalar(0.1);
    return [before, shoot().extent];
  });
  assertNear(extents.flat(), [70, 70, 130, 130, 70, 70, 130, 130], 1);
});

test("blending applies to emitters that declare none, and a tint multiplies", async () => {
  const red = (blend) => dot({ ...colors("#ff0000"), ...size(100), ...opacity(0.5), blend });
  const centre = async (system, options) => (await play(system, options, undefined, "#0000ff")).centre;
  assertNear(await centre(red(), {}), [128, 0, 255, 255], 2);
  assertNear(await centre(red(), { tint: [0.5, 1, 1] }), [64, 0, 255, 255], 2);
  assertNear(await centre(red(), { blending: NormalBlending }), [128, 0, 128, 255], 2);
  assertNear((await centre(red(), { blending: MultiplyBlending })).slice(0, 3), [0, 0, 128], 2);
  assertNear(await centre(red("additive"), { blending: NormalBlending }), [128, 0, 255, 255], 2);
});

test("what is off screen is not drawn, wherever the object's origin is", async () => {
  const calls = await play(dot(), { placement: { position: [500, 50] } }, ({ camera, shoot }) =>
    [50, 500].map((x) => ((camera.position.x = x), shoot().calls)),
  );
  assert.deepEqual(calls, [0, 1]);
});

test("the scene's solids hide it", async () => {
  const { centre } = await play(dot(), {}, ({ scene, shoot }) => {
    const wall = new game.THREE.Mesh(
      new game.THREE.PlaneGeometry(9, 9),
      new game.THREE.MeshBasicMaterial({ color: "lime" }),
    );
    scene.add(wall.translateX(50).translateY(50).translateZ(10));
    return shoot();
  });
  assert.deepEqual(centre, [0, 255, 0, 255]);
});

test("players share an atlas, and dispose gives the GPU's memory back", async () => {
  const textures = await play(LOOKS.builtins, {}, ({ player, renderer, scene, shoot }) => {
    const before = renderer.info.memory.textures;
    const twin = new game.ParticleSystemPlayer(player.simulator.system);
    scene.add(twin.points);
    return [() => {}, () => twin.dispose(), () => player.dispose()].map(
      (act) => (act(), shoot(), renderer.info.memory.textures - before),
    );
  });
  assert.deepEqual(textures, [3, 2, 0]);
});
