// The tarballs, installed in an empty folder outside the checkout.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { effect } from "./support/effects.js";
import { lend, projectWith, runIn } from "./support/project.js";
import { typecheck, WEB } from "./support/tools.js";
import { firstEvent, startViewer } from "./support/viewer.js";

const NAMES = ["particle-runtime", "@clockwyrks/particle-runtime"];

const { folder, packed } = projectWith(
  {
    [NAMES[0]]: "particle-runtime",
    [NAMES[1]]: "particle-runtime",
    "particle-viewer": "particle-viewer",
    "particle-compat": "particle-compat",
  },
  { "system.json": effect() },
);
const run = (command, args) => runIn(folder, command, args);

/** Type-checks a game, and then runs it. */
function play(source, options) {
  writeFileSync(join(folder, "game.ts"), source);
  typecheck(folder, { ...options, noEmit: false }, ["game.ts"]);
  return JSON.parse(
    run(process.execPath, ["--input-type=module", "-e", 'console.log((await import("./game.js")).default)']),
  );
}

test("the runtime type-checks and plays under both names, with no three.js and no DOM", () => {
  assert.equal(existsSync(join(folder, "node_modules/three")), false);
  for (const name of NAMES) {
    const game = `import { ParticleSimulator } from "${name}";
      import type { Emitter, Forces, ParticleSystem, RenderParticle, Vec3 } from "${name}";
      const system: ParticleSystem = ${JSON.stringify(effect())};
      const emitter: Emitter = system.emitters[0];
      const forces: Forces = { wind: [1, 0, 0] satisfies Vec3 };
      const simulator = new ParticleSimulator({ ...system, emitters: [{ ...emitter, forces }] }, { maxParticles: 60 });
      simulator.step(100);
      const particles: RenderParticle[] = simulator.capture();
      export default particles.length;`;
    assert.equal(play(game, { module: "nodenext", lib: ["es2022"] }), 60);
  }
});

test("so do both players, once three.js is there", () => {
  lend(folder, "three", "@types/three");
  for (const name of NAMES) {
    const game = `import { AdditiveBlending, Scene } from "three";
      import { ParticleCanvasPlayer } from "${name}/canvas";
      import { ParticleSystemPlayer } from "${name}/three";
      const player = new ParticleSystemPlayer(${JSON.stringify(effect())}, { pixelScale: 300, blending: AdditiveBlending });
      new Scene().add(player.points);
      player.update(0.1);
      export const start = (context: CanvasRenderingContext2D) =>
        new ParticleCanvasPlayer(player.simulator.system, context, { pixelRadius: 2, composite: "screen", clear: false });
      export default player.simulator.liveCount;`;
    assert.equal(play(game, { module: "esnext", moduleResolution: "bundler", skipLibCheck: true }), 100);
  }
});

test("the viewer serves and exports", async (t) => {
  const bin = join(folder, "node_modules/.bin/particle-viewer");
  assert.deepEqual((await firstEvent((await startViewer(t, folder, [], bin)).url, "effect")).system, effect());
  assert.equal(run(bin, ["--export", "page.html"]), "wrote page.html\n");
  assert.match(readFileSync(join(folder, "page.html"), "utf8"), /"name":"sparks"/);
});

test("each carries its licence, and the version of the binaries", () => {
  const [, version] = /^version = "(.*)"/m.exec(readFileSync(join(WEB, "../Cargo.toml"), "utf8"));
  assert.equal(packed.length, 3);
  for (const own of packed) {
    assert.deepEqual([own.version, own.files.some(({ path }) => path === "LICENSE")], [version, true]);
  }
});
