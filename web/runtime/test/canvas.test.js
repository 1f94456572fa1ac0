import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { ParticleCanvasPlayer } from "particle-runtime/canvas";
import { openGame } from "../../test/support/browser.js";
import { burst, colors, dot, effect, emitter, erosion, opacity, sheet, size } from "../../test/support/effects.js";
import { assertNear, toPng } from "../../test/support/pictures.js";
import { folderWith } from "../../test/support/tools.js";

const { page, serve, close } = await openGame();
after(close);
afterEach(() => assert.deepEqual(page.problems.splice(0), []));

const high = dot({}, { position: [50, 80, 0] });

/** What a new player has drawn on a 100×100 canvas, which starts in the given colour. */
const first = (system, options, background) =>
  page.evaluate(
    (given) => {
      const context = game.context(100, 100, given.background);
      const player = new game.ParticleCanvasPlayer(given.system, context, given.options);
      if (given.options.placement) player.draw();
      return { extent: game.extent(context.canvas), centre: game.pixel(context.canvas, 50, 50) };
    },
    { system, options, background },
  );

test("it fits and centres the field, y up, and draws when constructed", async () => {
  const extent = await page.evaluate((system) => {
    const context = game.context(400, 200);
    void new game.ParticleCanvasPlayer(system, context);
    return game.extent(context.canvas);
  }, high);
  assertNear(extent, [180, 20, 220, 60], 1);
  assertNear((await first(dot(), { pixelRadius: 6 })).extent, [20, 20, 80, 80], 1);
});

test("it clears first unless told not to, and adds light unless told otherwise", async () => {
  const red = dot({ ...colors("#ff0000"), ...size(100), ...opacity(0.5) });
  const centre = async (system, options) => (await first(system, options, "#0000ff")).centre;
  assertNear(await centre(red, {}), [255, 0, 0, 128], 2);
  assertNear(await centre(red, { clear: false }), [128, 0, 255, 255], 2);
  assertNear(await centre(red, { clear: false, composite: "source-over" }), [128, 0, 128, 255], 2);
  assertNear(await centre(red, { clear: false, composite: "multiply" }), [0, 0, 128, 255], 2);
  red.emitters[0].particle.blend = "additive";
  assertNear(await centre(red, { clear: false, composite: "source-over" }), [128, 0, 255, 255], 2);
});

test("a tint multiplies colour and opacity", async () => {
  const { centre } = await first(dot(size(100)), { clear: false, tint: [1, 0.5, 0, 0.5] }, "#000000");
  assertNear(centre, [128, 64, 0, 255], 2);
});

test("it respects the context's transform and alpha, and leaves its state as found", async () => {
  const { before, later, extent, centre } = await page.evaluate((system) => {
    const context = game.context(200);
    context.setTransform(0, 0.5, -0.5, 0, 150, 20);
    Object.assign(context, { globalAlpha: 0.5, globalCompositeOperation: "xor", fillStyle: "#123456" });
    const state = () =>
      [
        context.getTransform(),
        context.globalAlpha,
        context.globalCompositeOperation,
        context.fillStyle,
        context.imageSmoothingEnabled,
      ].join();
    const found = state();
    new game.ParticleCanvasPlayer(system, context).update(0.1);
    return {
      before: found,
      later: state(),
      extent: game.extent(context.canvas),
      centre: game.pixel(context.canvas, 130, 70),
    };
  }, high);
  assert.equal(later, before);
  assertNear([...extent, centre[3]], [120, 60, 140, 80, 119], 2);
});

test("on a doubled canvas, it fits the canvas itself or a rectangle in the context's units", async () => {
  const extent = (fit) =>
    page.evaluate(
      (given) => {
        const context = game.context(200);
        context.scale(2, 2);
        void new game.ParticleCanvasPlayer(given.system, context, { fit: given.fit });
        return game.extent(context.canvas);
      },
      { system: high, fit },
    );
  assertNear(await extent("canvas"), [80, 20, 120, 60], 1);
  assertNear(await extent({ width: 100, height: 100 }), [80, 20, 120, 60], 1);
  assertNear(await extent({ x: 50, y: 10, width: 50, height: 70 }), [140, 50, 160, 70], 1);
  await assert.rejects(extent("cover"), /"fit" must be true, false, "canvas" or/);
  await assert.rejects(extent({ w: 100, h: 100 }), /"fit" must be/);
  await first(high, { fit: true, placement: {} });
  assert.match(page.problems.splice(0).join(), /"fit" does nothing beside a "placement"/);
});

test("placed, it is in the context's units, turns clockwise, and does not clear", async () => {
  const placement = { position: [20, 30], rotation: Math.PI / 2, scale: 0.5 };
  assertNear((await first(high, { placement })).extent, [30, 25, 40, 35], 1);
  const rotation = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
  assertNear((await first(high, { placement: { ...placement, rotation } })).extent, [30, 25, 40, 35], 1);
  const euler = { x: 0, y: 0, z: Math.PI / 2, order: "XYZ" };
  assertNear((await first(high, { placement: { ...placement, rotation: euler } })).extent, [30, 25, 40, 35], 1);
  assertNear((await first(high, { placement: { position: [50, 50], scale: [2, -1] } })).extent, [30, 70, 70, 90], 1);
  assert.deepEqual((await first(high, { placement }, "#0000ff")).centre, [0, 0, 255, 255]);
});

test("it draws apart from updating, and nothing that is hidden or off screen", async () => {
  const draws = await page.evaluate((system) => {
    const context = game.context();
    const [counts, pool] = [[0], new game.EffectPool()];
    context.drawImage = () => counts[counts.length - 1]++;
    pool.add("dot", () => new game.ParticleCanvasPlayer(system, context, { fit: false }), { preload: 3 });
    for (const x of [50, 105, 500]) pool.spawn("dot", { position: [x, 50] });
    pool.update(0.1);
    counts.push(0);
    pool.draw();
    return counts;
  }, dot());
  assert.deepEqual(draws, [0, 2]);
});

test("seek and reset redraw a fitted player", async () => {
  const extents = await page.evaluate(
    (system) => {
      const context = game.context();
      const player = new game.ParticleCanvasPlayer(system, context);
      return [() => player.seek(500), () => player.seek(5000), () => player.reset()].map(
        (act) => (act(), game.extent(context.canvas)?.[1]),
      );
    },
    dot({}, { speed: 40, coneAngle: 0 }),
  );
  assert.deepEqual(extents, [20, undefined, 40]);
});

test("a frame too heavy to fill at full resolution keeps its place and brightness", async () => {
  const fog = effect([emitter({ ...burst(25), speed: 0, particle: { ...size(20), ...opacity(6 / 255) } })]);
  const { extent, row } = await page.evaluate((system) => {
    const { canvas } = game.context(2000);
    void new game.ParticleCanvasPlayer(system, canvas.getContext("2d"));
    return { extent: game.extent(canvas), row: [600, 1000, 1400].map((x) => game.pixel(canvas, x, 1000)[3]) };
  }, fog);
  assertNear(extent, [203, 203, 1797, 1797], 4);
  assertNear(row, [75, 150, 75], 2);
});

test("at a lower resolution, an effect keeps its place and its light, even where it is a speck", async () => {
  const light = (system, resolution) =>
    page.evaluate(
      (given) => {
        const context = game.context(100, 100, "#000000");
        void new game.ParticleCanvasPlayer(given.system, context, { clear: false, resolution: given.resolution });
        return game.pixels(context.canvas).reduce((sum, level, index) => sum + (index % 4 ? 0 : level), 0);
      },
      { system, resolution },
    );
  for (const system of [dot(), dot(size(0.5))])
    assertNear((await light(system, 0.5)) / (await light(system, 1)), 1, 0.15);
  assertNear((await first(dot(), { resolution: 0.25 })).extent, [38, 38, 62, 62], 2);
});

test("loadEffect fetches a UTF-16 system and the sprites beside it, and no others", async () => {
  const names = ["my fx/é#1", "../secret", "/secret", "spark"];
  const system = effect(names.map((sprite) => emitter({ name: sprite, particle: { sprite } })));
  const png = toPng(sheet());
  const file = Buffer.from(`\uFEFF${JSON.stringify(system)}`, "utf16le");
  serve(folderWith({ "a/system.json": file, "a/my fx/é#1.png": png, "secret.png": png, "bad.json": "{}" }));
  const loaded = (url) => page.evaluate(async (own) => Object.keys((await game.loadEffect(own)).sprites), url);
  assert.deepEqual(await loaded("a/system.json"), ["my fx/é#1"]);
  await assert.rejects(loaded("none.json"), /none\.json: the server answered 404/);
  await assert.rejects(loaded("bad.json"), /bad\.json: Malformed particle system: \/: missing field/);
});

test("loadEffect tries the core's paths in order, and can leave built-ins alone", async (t) => {
  const names = ["./a\\b", "50%?.PNG", "bare", "x/../up", "https://example.invalid/puff", "smoke", "spark"];
  const system = effect(names.map((sprite) => emitter({ name: sprite, particle: { sprite } })));
  const png = toPng(sheet());
  serve(folderWith({ "system.json": system }));
  const asked = [];
  // The test's server knows only some extensions.
  await page.route("**/*", (route) => {
    const path = decodeURIComponent(new URL(route.request().url()).pathname).slice(1);
    if (path === "system.json") return route.continue();
    asked.push(path);
    const exists = ["a/b.png", "50%?.PNG", "bare", "up.png", "smoke.png"].includes(path);
    return route.fulfill(exists ? { body: png } : { status: 404 });
  });
  t.after(() => page.unrouteAll());
  const loaded = (options) =>
    page.evaluate(async (own) => Object.keys((await game.loadEffect("system.json", own)).sprites), options);
  const own = ["50%?.PNG", "a/b.png", "bare", "bare.png", "up.png"];
  assert.deepEqual(await loaded({ overrideBuiltins: false }), names.slice(0, 4));
  assert.deepEqual(asked.splice(0).toSorted(), own);
  assert.deepEqual(await loaded(), [...names.slice(0, 4), "smoke"]);
  assert.deepEqual(asked.toSorted(), [...own, "smoke.png", "spark.png"].toSorted());
});

test("loadEffect fetches trails' sprites and erosion maps, and asks for no built-in that is only implied", async (t) => {
  const system = effect([
    emitter({
      particle: { sprite: "ring", ringThickness: 0.2, trailMs: 90, trailSprite: "wake" },
      material: erosion(0.5),
    }),
    emitter({ name: "b", material: { ...erosion(0.5), erodeMap: "maps/rot" } }),
  ]);
  serve(folderWith({ "system.json": system, "wake.png": toPng(sheet()), "maps/rot.png": toPng(sheet()) }));
  const asked = [];
  const record = (request) => asked.push(new URL(request.url()).pathname);
  page.on("request", record);
  t.after(() => page.off("request", record));
  const loaded = await page.evaluate(async () => Object.keys((await game.loadEffect("system.json")).sprites));
  assert.deepEqual(loaded, ["wake", "maps/rot"]);
  assert.deepEqual(asked.toSorted(), ["/maps/rot.png", "/system.json", "/wake.png"]);
});

test("it plays in a worker", async () => {
  const script = `import { ParticleCanvasPlayer } from "/runtime/dist/canvas/index.js";
    const context = new OffscreenCanvas(100, 100).getContext("2d");
    new ParticleCanvasPlayer(${JSON.stringify(dot(size(100)))}, context).update(0.1);
    postMessage([...context.getImageData(50, 50, 1, 1).data]);`;
  serve(folderWith({ "worker.js": script }));
  const centre = await page.evaluate(
    () =>
      new Promise((resolve) =>
        new Worker("/worker.js", { type: "module" }).addEventListener("message", ({ data }) => resolve(data)),
      ),
  );
  assertNear(centre, [255, 255, 255, 255], 2);
});

test("in Node, it draws discs on a game's stand-in for a context", () => {
  const calls = [];
  const record =
    (name) =>
    (...args) =>
      void calls.push([name, ...args]);
  const context = Object.fromEntries(
    ["save", "restore", "clearRect", "beginPath", "arc", "fill"].map((name) => [name, record(name)]),
  );
  Object.assign(context, {
    canvas: { width: 200, height: 200 },
    createRadialGradient: () => ({ addColorStop: record("stop") }),
  });
  void new ParticleCanvasPlayer(high, context);
  assert.deepEqual(
    calls.filter(([name]) => ["clearRect", "stop", "arc"].includes(name)),
    [
      ["clearRect", 0, 0, 200, 200],
      ["stop", 0, "rgba(255, 255, 255, 1)"],
      ["stop", 1, "rgba(255, 255, 255, 0)"],
      ["arc", 100, 40, 20, 0, 2 * Math.PI],
    ],
  );
});
