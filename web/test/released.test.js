// Type-checks and runs the frozen programs of tests/released against the packed tarballs.
import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { after, test } from "node:test";
import { openGame } from "./support/browser.js";
import { dot, sheet } from "./support/effects.js";
import { toPng } from "./support/pictures.js";
import { bundle, lend, projectWith, runIn } from "./support/project.js";
import { built, ROOT, typecheck } from "./support/tools.js";

const { folder } = projectWith(
  { "particle-runtime": "particle-runtime", "particle-viewer": "particle-viewer" },
  { "fx/system.json": dot({ sprite: "puff" }), "fx/puff.png": toPng(sheet()) },
);
cpSync(join(ROOT, "tests/released/0.1/web"), folder, { recursive: true });
lend(folder, "three", "@types/three", "@types/node");

bundle(folder, "game.ts");
const { page, serve, close } = await openGame();
after(close);
serve(folder);
const names = await page.evaluate(async () => Object.keys((await import("/bundle.js")).checks));

test("a game for 0.1 type-checks", () => {
  assert.ok(names.length > 0);
  for (const exactOptionalPropertyTypes of [false, true]) {
    typecheck(folder, { module: "nodenext", skipLibCheck: true, exactOptionalPropertyTypes }, ["game.ts"]);
  }
});

test("so does a Frame of its own, which has only the streams of 0.1", () => {
  const source = `import type { Frame } from "particle-runtime";
    type Released = "quadCount" | "quads" | "colors" | "uvs" | "batchCount" | "batches" | "bounds";
    export const widened = (own: Pick<Frame, Released>): Frame => own;`;
  writeFileSync(join(folder, "frame.ts"), source);
  typecheck(folder, { module: "nodenext", skipLibCheck: true }, ["frame.ts"]);
});

for (const name of names) {
  test(`in a game for 0.1, ${name}`, async () => {
    await page.evaluate(async (check) => (await import("/bundle.js")).checks[check](), name);
    assert.deepEqual(page.problems.splice(0), []);
  });
}

test("a program for 0.1 drives the viewer", () => {
  typecheck(folder, { module: "nodenext", skipLibCheck: true, types: ["node"], noEmit: false }, ["viewer.ts"]);
  const PATH = dirname(built("particle-2d")) + delimiter + process.env.PATH;
  assert.equal(runIn(folder, process.execPath, ["viewer.js"], { PATH }), "passed\n");
});
