// What an effect does in PixiJS and in Phaser alike.
import assert from "node:assert/strict";
import { test } from "node:test";
import { bind, burst, dot, effect, emitter, opacity, sheet, size } from "../../test/support/effects.js";
import { ENGINES } from "../../test/support/host-names.js";
import { assertNear, toPng } from "../../test/support/pictures.js";
import { folderWith, recipe } from "../../test/support/tools.js";
import { inEngine, page, serve, square } from "./engine-stage.js";

const [RED, GREEN, BLUE] = [0, 1, 2].map((channel) => [0, 1, 2].map((other) => (other === channel ? 255 : 0)));
const DROP = effect([emitter({ ...burst(1), speed: 0, particle: size(2), lifetimeMs: 3000 })], {
  forces: { gravity: 100 },
});
const EXPLOSION = recipe(2, "explosion");

for (const name of ENGINES) {
  test(`${name}: it layers among the game's objects, and light adds to what is behind it`, async () => {
    const systems = [square("#ff0000"), square("#ff0000", { blend: "additive" })];
    const seen = await inEngine(name, systems, ({ add, box, see }, [covering, adding]) => {
      box(0, 0, 200, 0x0000ff);
      add(covering, 50, 50);
      box(50, 0, 99, 0x00ff00);
      add(adding, 100, 50);
      return [see(20, 50), see(45, 50), see(55, 50), see(100, 50)];
    });
    assert.deepEqual(seen, [BLUE, RED, GREEN, [255, 255, 0]]);
  });

  test(`${name}: it follows its parents' transform and alpha, and its own tint`, async () => {
    const high = square("#ffffff", {}, { position: [50, 80, 0] });
    const seen = await inEngine(name, high, ({ add, group, scale, extent, see }, system) => {
      const parent = group(100, 100, group(0, 0));
      const own = add(system, 10, 0, {}, parent);
      const moves = [() => {}, () => (parent.rotation = Math.PI / 2), () => scale(parent, 2, -1)];
      const extents = moves.map((move) => (move(), extent()));
      parent.alpha = 0.5;
      own.tint = 0xff8000;
      own.player.tint = [0.5, 1, 1];
      const color = see(70, 120);
      parent.visible = false;
      return { extents, color, hidden: extent() };
    });
    const expected = [100, 60, 120, 80, 120, 100, 140, 120, 60, 100, 80, 140];
    assertNear(seen.extents.flat(), expected, 1);
    assertNear(seen.color, [64, 64, 0], 2);
    assert.equal(seen.hidden, null);
  });

  test(`${name}: the engine's clock plays it, unless it is told not to, and can end it`, async () => {
    const seen = await inEngine(name, dot(), ({ add, tick, isDestroyed, group }, system) => {
      let completions = 0;
      const effects = [
        add(system, 0, 0, {}, group(0, 0)),
        add(system, 0, 0, { autoUpdate: false }),
        add(system, 0, 0, { autoDestroy: true, onComplete: () => completions++ }),
        add(system, 0, 0),
      ];
      effects[3].player.timeScale = 0.5;
      for (let frame = 0; frame < 4; frame++) tick(50);
      const clocks = effects.map(({ player }) => player.simulator.clockMs);
      for (let frame = 0; frame < 20; frame++) tick(50);
      return { clocks, completions, destroyed: effects.map(isDestroyed) };
    });
    assertNear(seen.clocks, [200, 0, 200, 100], 1e-6);
    assert.deepEqual([seen.completions, seen.destroyed], [1, [false, false, true, false]]);
  });

  test(`${name}: fifty pooled explosions take one draw and one upload, and only the pool steps them`, async () => {
    const seen = await inEngine(name, EXPLOSION, ({ add, tick, render, extent }, system) => {
      const pool = new game.EffectPool({ maxParticles: 100_000 });
      pool.add("boom", () => add(system, 0, 0).player, { preload: 60 });
      const spawns = Array.from({ length: 50 }, (_, at) =>
        pool.spawn("boom", { position: [50 + at, 150], scale: 0.2 }),
      );
      pool.update(0.2);
      tick(50);
      const calls = game.gpuCalls(render);
      const [left, top, right, bottom] = extent();
      const clockMs = spawns[0].player.simulator.clockMs;
      pool.dispose();
      return { calls, clockMs, centre: [(left + right) / 2, (top + bottom) / 2], after: extent() };
    });
    assert.deepEqual([seen.calls, seen.clockMs, seen.after], [{ draws: 1, uploads: 1, compiles: 0 }, 200, null]);
    assertNear(seen.centre, [75, 150], 6);
  });

  test(`${name}: an effect that is off screen is not drawn`, async () => {
    const draws = await inEngine(name, dot(), ({ add, render }, system) => {
      const own = add(system, 0, 0);
      return [205, 215].map((x) => ((own.x = x), game.gpuCalls(render).draws));
    });
    assert.deepEqual(draws, [1, 0]);
  });

  test(`${name}: effects with different sprites and materials share a draw, as the atlas grows`, async () => {
    const systems = [square("#ff0000"), square("#00ff00", { sprite: "own" }, { material: { cutoff: 0.5 } })];
    const seen = await inEngine(name, systems, ({ add, see, render }, [plain, shaded]) => {
      add(plain, 50, 50);
      const before = see(50, 50);
      add(shaded, 100, 50, { sprites: { own: game.context(300, 200, "#fff").canvas } });
      return [before, see(50, 50), see(100, 50), game.gpuCalls(render).draws];
    });
    assert.deepEqual(seen, [RED, RED, GREEN, 1]);
  });

  test(`${name}: in world space, drops stay behind a turning ship, fall down the screen and land`, async () => {
    const seen = await inEngine(name, DROP, ({ add, group, scale, tick, extent }, system) => {
      const ship = group(50, 20);
      ship.rotation = Math.PI / 2;
      scale(ship, 1, -1);
      const colliders = [{ shape: "plane", position: [0, 80] }];
      const { player } = add(system, 10, 0, { worldSpace: true, stopped: true, colliders }, ship);
      const hits = [];
      player.on("collision", ({ position, velocity, normal }) => hits.push(...position, ...velocity, ...normal));
      tick(10);
      player.emit("sparks", 1);
      ship.x = 150;
      tick(50);
      const box = extent();
      for (let frame = 0; frame < 20; frame++) tick(50);
      return { box, hits };
    });
    assertNear(seen.box, [46, 26, 54, 34], 1);
    assertNear(seen.hits, [50, 80, 0, 0, 100, 0, 0, -1, 0], 0.1);
  });

  test(`${name}: a point is in the world, and it follows an object anywhere in the scene`, async () => {
    const aimed = {
      ...square("#ffffff", {}, { attached: true, ...bind({ "/position": "at" }) }),
      params: [{ name: "at", point: [50, 50, 0] }],
    };
    const extents = await inEngine(name, [aimed, square("#ffffff")], ({ add, group, box, tick, extent }, systems) => {
      const parent = group(30, 10);
      parent.rotation = Math.PI;
      const pointing = add(systems[0], 5, 5, {}, parent);
      pointing.player.set("at", [150, 60]);
      tick(20);
      const first = extent();
      pointing.destroy();
      const arm = group(100, 100);
      arm.rotation = Math.PI / 2;
      add(systems[1], 0, 0, {}, parent).player.follow(group(20, 0, arm), { offset: [0, 30] });
      box(0, 0, 1, 0);
      return [first, extent()];
    });
    assertNear(extents.flat(), [141, 51, 159, 69, 61, 111, 79, 129], 1);
  });

  test(`${name}: on a transparent canvas, light has the alpha to show over a page`, async () => {
    const script = ({ add, render, canvas }, system) => (add(system, 50, 50), render(), game.pixel(canvas, 50, 50));
    const glow = square("#ff8000", { blend: "additive", ...opacity(0.5) });
    assertNear(await inEngine(name, glow, script, { background: null }), [255, 128, 0, 128], 3);
  });

  test(`${name}: its loader reads a UTF-16 file and its sprites, and a key that was not loaded is refused`, async () => {
    const system = square("#ffffff", { sprite: "art/sheet", spriteGrid: [2, 2], spriteFps: 1 });
    const file = Buffer.from(`\uFEFF${JSON.stringify(system)}`, "utf16le");
    serve(folderWith({ [`${name}/system.json`]: file, [`${name}/art/sheet.png`]: toPng(sheet()) }));
    const seen = await inEngine(name, `/${name}/system.json`, async ({ load, add, see }, url) => {
      await load(url);
      add(url, 50, 50);
      try {
        return add("other", 0, 0);
      } catch ({ message }) {
        return { color: see(46, 54), message };
      }
    });
    assertNear(seen.color, [255, 60, 40], 2);
    assert.match(seen.message, /No effect has been loaded as "other"/);
  });

  test(`${name}: it is drawn again after a lost context`, async () => {
    const seen = await inEngine(name, square("#ff0000"), async ({ add, see, gl, app, render }, system) => {
      add(system, 50, 50);
      const before = see(50, 50);
      if (gl) {
        await game.loseContext(gl, render);
      } else {
        const { device } = app.renderer.gpu;
        device.destroy();
        while (app.renderer.gpu.device === device) await new Promise((resolve) => setTimeout(resolve, 10));
      }
      return [before, see(50, 50)];
    });
    assert.deepEqual(seen, [RED, RED]);
    // The engines say so themselves.
    const problems = page.problems.splice(0).filter((problem) => !/context.(lost|restored)/i.test(problem));
    assert.deepEqual(problems, []);
  });
}
