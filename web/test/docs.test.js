// Every snippet that uses the runtime type-checks against the packed tarball, runs, and draws if it has a way to.
import assert from "node:assert/strict";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { openGame } from "./support/browser.js";
import { effect, fountain, RESTLESS, sheet, size } from "./support/effects.js";
import { toPng } from "./support/pictures.js";
import { lend, projectWith } from "./support/project.js";
import { folderWith, recipe, ROOT, typecheck, WEB } from "./support/tools.js";

const snippets = [
  "docs/runtime.md",
  "docs/engines.md",
  "docs/three.md",
  "docs/driving.md",
  "README.md",
  "web/runtime/README.md",
].flatMap((file) => {
  const blocks = [...readFileSync(join(ROOT, file), "utf8").matchAll(/^```js\n(.*?)^```/gms)];
  const ours = blocks.map((block) => block[1]).filter((code) => code.includes(' "particle-runtime'));
  return ours.map((code, index) => ({ name: `${file.replaceAll(/\W/g, "-")}-${index + 1}`, code }));
});

const WEBGPU_RENDERER = `declare const renderer: import("three/webgpu").WebGPURenderer;\n`;

const { folder } = projectWith(
  { "particle-runtime": "particle-runtime" },
  {
    ...Object.fromEntries(
      snippets.flatMap(({ name, code }) => [
        [`${name}.js`, code],
        [`${name}.mts`, code.includes("three-webgpu") ? WEBGPU_RENDERER + code : code],
      ]),
    ),
    "game.d.ts": `declare const ctx: CanvasRenderingContext2D, scene: import("three").Scene;
    declare const camera: import("three").Camera, renderer: import("three").WebGLRenderer;
    declare const app: import("pixi.js").Application, phaser: import("phaser").Game;`,
    "fx/system.json": fountain(600, { particle: { sprite: "puff", ...size(4) } }),
    "fx/thruster.json": recipe(2, "thruster"),
    "fx/rain.json": recipe(2, "rain"),
    "fx/impact.json": recipe(2, "impact"),
    "fx/puff.png": toPng(sheet()),
  },
);
lend(folder, "three", "@types/three", "pixi.js", "phaser");
// By a path that the checkout has nothing at.
symlinkSync(join(folder, "node_modules/particle-runtime"), join(folder, "installed"));
const { page, close } = await openGame({ webgpu: true, folder, runtime: "/installed" });
after(close);

test("the snippets type-check", () => {
  assert.ok(snippets.length > 5);
  typecheck(folder, { module: "nodenext", skipLibCheck: true }, ["*.mts", "game.d.ts"]);
});

test("an imported system.json type-checks wherever a system goes, as do three.js's own objects", () => {
  const systems = { explosion: recipe(3, "explosion"), rain: recipe(2, "rain"), RESTLESS, empty: effect([]) };
  const files = Object.entries(systems).flatMap(([name, system]) => [
    [`${name}.json`, system],
    [
      `${name}.mts`,
      `import { loadEffect, ParticleSimulator, type ParticleSystem, type Placement, type Tint } from "particle-runtime";
      import { ParticleCanvasPlayer } from "particle-runtime/canvas";
      import { ParticleSystemPlayer } from "particle-runtime/three";
      import { Color, Mesh, Texture } from "three";
      import system from "./${name}.json" with { type: "json" };
      const strict: ParticleSystem = new ParticleSimulator(system).system;
      new ParticleCanvasPlayer(system, {} as CanvasRenderingContext2D, { tint: 0xff0000 });
      const player = new ParticleSystemPlayer(system, { placement: new Mesh(), sprites: { puff: new Texture() } });
      player.place({ rotation: new Mesh().rotation.toArray() });
      player.place({} as Placement);
      player.tint = new Color();
      const tint: Tint | undefined = player.tint;
      ["a.json"].map(loadEffect);
      // @ts-expect-error
      new ParticleSimulator({ ...system, fps: "20" });`,
    ],
  ]);
  const game = folderWith(Object.fromEntries(files));
  symlinkSync(join(WEB, "node_modules"), join(game, "node_modules"));
  const options = { module: "nodenext", skipLibCheck: true, resolveJsonModule: true, exactOptionalPropertyTypes: true };
  typecheck(game, options, ["*.mts"]);
});

async function runInEngine([path, name]) {
  const engine = await (await game.engines()).startEngine(name, { width: 200, height: 200, background: "#000000" });
  Object.assign(globalThis, { app: engine.app, phaser: engine.scene?.game });
  await import(path);
  // Phaser loads its files between frames.
  for (let frame = 0; frame < 300 && !(engine.tick(16), game.extent(engine.canvas)); frame++) {
    await new Promise(requestAnimationFrame);
  }
  const drew = Boolean(game.extent(engine.canvas));
  engine.close();
  return drew;
}

async function run([path, isWebGpu]) {
  const [ctx, scene] = [game.context(256), new game.THREE.Scene()];
  const renderer = isWebGpu ? await (await game.hosts()).nodeRenderer("three-webgpu") : game.renderer(256);
  Object.assign(globalThis, { ctx, scene, renderer, camera: game.previewCamera(2) });
  await import(path);
  renderer.render(scene, globalThis.camera);
  return Boolean(game.extent(ctx.canvas) ?? game.extent(renderer.domElement));
}

for (const { name, code } of snippets) {
  test(`${name} runs`, async () => {
    const [, engine] = /particle-runtime\/(pixi|phaser)/.exec(code) ?? [];
    const path = `/${name}.js`;
    const drew = await (engine
      ? page.evaluate(runInEngine, [path, engine])
      : page.evaluate(run, [path, code.includes("three-webgpu")]));
    assert.deepEqual([drew, page.problems.splice(0)], [/\b(ctx|scene|app)\b/.test(code), []]);
  });
}
