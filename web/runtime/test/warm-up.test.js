// What `warmUp` takes out of a game's first frames. bench/start.ts has the times.
import assert from "node:assert/strict";
import { test } from "node:test";
import { warmUp } from "particle-runtime";
import { recipe } from "../../test/support/tools.js";
import { inEngine } from "./engine-stage.js";
import { stage } from "./stage.js";

test("in three.js, the first spawn then compiles nothing and uploads only its own frame", async () => {
  const seen = await stage(recipe(3, "explosion"), async ({ renderer, scene, camera, add }, system) => {
    let heard = 0;
    const render = () => renderer.render(scene, camera);
    const create = () => {
      const player = add(system, { depthTexture: "auto", onComplete: () => heard++ });
      player.on("birth", () => heard++);
      return player;
    };
    await game.warmUp({ players: [create], render });
    const left = { heard, objects: scene.children.length, extent: game.extent(renderer.domElement) };
    create().update(0.2);
    const { compiles, uploads } = game.gpuCalls(render);
    return { ...left, compiles, uploads };
  });
  assert.deepEqual(seen, { heard: 0, objects: 0, extent: null, compiles: 0, uploads: 1 });
});

for (const name of ["pixi", "pixi-webgpu"]) {
  test(`so it does in ${name}`, async () => {
    const seen = await inEngine(name, recipe(2, "explosion"), async ({ add, render, app }, system) => {
      const create = () => add(system, 100, 100).player;
      await game.warmUp({ players: [create], render });
      const objects = app.stage.children.length;
      create().update(0.2);
      return { objects, ...game.gpuCalls(render) };
    });
    assert.deepEqual(seen, { objects: 0, compiles: 0, uploads: 1, draws: 1 });
  });
}

test("in Node it resolves to the module, and refuses what makes no player", async () => {
  assert.ok((await warmUp()) instanceof WebAssembly.Module);
  await assert.rejects(
    warmUp({ players: [() => ({ x: 1 })] }),
    /"players" must be functions that each return a player/,
  );
});
