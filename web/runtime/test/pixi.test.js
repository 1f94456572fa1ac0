// An effect among what only PixiJS has.
import assert from "node:assert/strict";
import { test } from "node:test";
import { dot, opacity } from "../../test/support/effects.js";
import { assertNear } from "../../test/support/pictures.js";
import { folderWith } from "../../test/support/tools.js";
import { inEngine, serve, square } from "./engine-stage.js";

const GLOW = square("#ff0000", { blend: "additive" });

for (const name of ["pixi", "pixi-webgpu"]) {
  test(`${name}: each kind of mask cuts it`, async () => {
    const extents = await inEngine(name, GLOW, ({ add, group, box, extent, PIXI, app }, system) => {
      const parent = group(0, 0);
      add(system, 50, 50, {}, parent);
      const shape = new PIXI.Graphics().poly([50, 0, 99, 0, 99, 99, 50, 99]).fill();
      return [shape, box(0, 0, 50, 0xffffff)].map((mask) => {
        parent.mask = app.stage.addChild(mask);
        app.stage.children.forEach((child) => (child.visible = child === parent || child === mask));
        return extent();
      });
    });
    assertNear(extents.flat(), [50, 41, 59, 59, 41, 41, 50, 50], 1);
  });

  test(`${name}: filters take all of it as it moves, and keep its light`, async () => {
    const moving = square("#ff0000", { blend: "additive" }, { speed: 100, coneAngle: 0 });
    const seen = await inEngine(name, moving, ({ add, group, extent, see, tick, PIXI }, system) => {
      const parent = group(20, 20);
      const own = add(system, 30, 100, {}, parent);
      const swap = new PIXI.ColorMatrixFilter();
      swap.matrix = [0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0];
      parent.filters = [swap];
      const first = extent();
      for (let frame = 0; frame < 10; frame++) tick(50);
      const [moved, color] = [extent(), see(50, 70)];
      parent.filters = [];
      own.filters = [new PIXI.BlurFilter({ strength: 4 })];
      return { first, moved, color, blurred: extent() };
    });
    assertNear([...seen.first, ...seen.moved], [41, 111, 59, 129, 41, 61, 59, 79], 1);
    assertNear(seen.color, [0, 255, 0], 1);
    assert.ok(seen.blurred[0] < 39 && seen.blurred[3] > 81, `${seen.blurred}`);
  });

  test(`${name}: render groups, cached textures, render textures and a doubled resolution keep it in place`, async () => {
    const script = ({ add, group, extent, PIXI, app }, system) => {
      const parent = group(10, 10, group(5, 5));
      add(system, 15, 15, {}, parent);
      const texture = PIXI.RenderTexture.create({ width: 100, height: 100 });
      const steps = [
        () => {},
        () => (parent.isRenderGroup = true),
        () => parent.parent.cacheAsTexture(true),
        () => {
          app.renderer.render({ container: app.stage, target: texture });
          app.stage.removeChildren();
          app.stage.addChild(new PIXI.Sprite(texture));
        },
      ];
      return steps.map((step) => (step(), extent()));
    };
    for (const box of await inEngine(name, GLOW, script, { resolution: 2 })) assertNear(box, [42, 42, 78, 78], 3);
  });

  test(`${name}: its bounds follow its particles, and it takes children and a blend mode`, async () => {
    const rising = square("#ff0000", opacity(1), { speed: 100, coneAngle: 0 });
    const seen = await inEngine(name, rising, ({ add, box, see, group }, system) => {
      box(0, 0, 200, 0x0000ff);
      const own = add(system, 50, 100, {}, group(0, 0));
      const middle = () => own.parent.getLocalBounds().y + own.parent.getLocalBounds().height / 2;
      const middles = [middle(), (own.player.update(0.5), middle())];
      own.blendMode = "add";
      const added = see(50, 50);
      box(-2, -52, 4, 0x00ff00, own).blendMode = "normal";
      return { middles, colors: [added, see(50, 50)] };
    });
    assertNear(seen.middles, [100, 50], 0.01);
    assert.deepEqual(seen.colors.flat(), [255, 0, 255, 0, 255, 0]);
  });
}

test("in world space, particles scroll with the world that it is given", async () => {
  const extents = await inEngine("pixi", GLOW, ({ add, group, extent, tick }, system) => {
    const world = group(0, 0);
    const ship = group(50, 50, world);
    add(system, 0, 0, { worldSpace: true, world }, ship);
    tick(10);
    return [() => (ship.x += 40), () => (world.y += 30)].map((move) => (move(), tick(10), extent()));
  });
  assertNear(extents.flat(), [41, 41, 59, 59, 41, 71, 59, 89], 1);
});

test("it plays by its application's ticker and speed, or by one that it is given", async () => {
  const clocks = await inEngine("pixi", dot(), ({ add, tick, app, PIXI }, system) => {
    const ticker = new PIXI.Ticker();
    const effects = [add(system, 0, 0), add(system, 0, 0, { ticker }), add(system, 0, 0)];
    effects[2].removeFromParent();
    app.ticker.speed = 0.5;
    tick(40);
    ticker.lastTime = 0;
    ticker.update(30);
    return effects.map(({ player }) => player.simulator.clockMs);
  });
  assertNear(clocks, [20, 30, 0], 1e-6);
});

test("Assets knows an effect of any name, leaves other JSON alone, and names what is wrong", async () => {
  serve(folderWith({ "boom.json": GLOW, "level.json": { field: 3 }, "bad/system.json": { ...GLOW, fps: "x" } }));
  const seen = await inEngine("pixi", null, async ({ PIXI: { Assets }, add, see }) => {
    const [boom, level] = [await Assets.load({ alias: "boom", src: "/boom.json" }), await Assets.load("/level.json")];
    add("boom", 50, 50);
    await Assets.unload("boom");
    const message = await Assets.load("/bad/system.json").catch((error) => error.message);
    return { fps: boom.system.fps, level, color: see(50, 50), message };
  });
  assert.deepEqual([seen.fps, seen.level, seen.color], [20, { field: 3 }, [255, 0, 0]]);
  assert.match(seen.message, /Malformed particle system: \/fps/);
});
