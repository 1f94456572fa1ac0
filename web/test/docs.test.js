// Every snippet that uses the runtime type-checks, runs, and draws if it has a way to.
import assert from "node:assert/strict";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { openGame } from "./support/browser.js";
import { effect, fountain, RESTLESS, sheet, size } from "./support/effects.js";
import { toPng } from "./support/pictures.js";
import { folderWith, recipe, ROOT, typecheck, WEB } from "./support/tools.js";

const snippets = ["docs/runtime.md", "docs/driving.md", "README.md", "web/runtime/README.md"]
  .filter((file) => existsSync(join(ROOT, file)))
  .flatMap((file) => {
    const blocks = [...readFileSync(join(ROOT, file), "utf8").matchAll(/^```js\n(.*?)^```/gms)];
    const ours = blocks.map((block) => block[1]).filter((code) => code.includes('from "particle-runtime'));
    return ours.map((code, index) => ({ name: `${file.replaceAll(/\W/g, "-")}-${index + 1}`, code }));
  });

const folder = folderWith({
  ...Object.fromEntries(
    snippets.flatMap(({ name, code }) => [
      [`${name}.js`, code],
      [`${name}.mts`, code],
    ]),
  ),
  "game.d.ts": `declare const ctx: CanvasRenderingContext2D, scene: import("three").Scene;
    declare const camera: import("three").Camera, renderer: import("three").WebGLRenderer;`,
  "fx/system.json": fountain(600, { particle: { sprite: "puff", ...size(4) } }),
  "fx/thruster.json": recipe(2, "thruster"),
  "fx/rain.json": recipe(2, "rain"),
  "fx/impact.json": recipe(2, "impact"),
  "fx/puff.png": toPng(sheet()),
});
const { page, serve, close } = await openGame();
after(close);
serve(folder);

test("the snippets type-check", () => {
  assert.ok(snippets.length > 5);
  symlinkSync(join(WEB, "node_modules"), join(folder, "node_modules"));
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

for (const { name, code } of snippets) {
  test(`${name} runs`, async () => {
    const drew = await page.evaluate(async (path) => {
      const [ctx, scene, renderer] = [game.context(256), new game.THREE.Scene(), game.renderer(256)];
      Object.assign(globalThis, { ctx, scene, renderer, camera: game.previewCamera(2) });
      await import(path);
      renderer.render(scene, globalThis.camera);
      return Boolean(game.extent(ctx.canvas) ?? game.extent(renderer.domElement));
    }, `/${name}.js`);
    assert.deepEqual([drew, page.problems.splice(0)], [/\b(ctx|scene)\b/.test(code), []]);
  });
}
