// The canvas player, when it fills on the GPU.
import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { ParticleCanvasPlayer } from "particle-runtime/canvas";
import { openGame } from "../../test/support/browser.js";
import { dot, LOOKS } from "../../test/support/effects.js";
import { assertNear } from "../../test/support/pictures.js";

const { page, reload, close } = await openGame();
after(close);
afterEach(() => assert.deepEqual(page.problems.splice(0), []));

const SQUARE = dot({ sprite: "square" });

test("it draws what the software does, under a transform, a clip, an alpha and a composite", async () => {
  const cases = [{}, { composite: "source-over" }, { composite: "screen" }, { resolution: 0.5 }];
  for (const options of cases) {
    const mean = await page.evaluate(
      ([system, given]) => {
        const [software, gpu] = ["software", "gpu"].map((fill) => {
          const ctx = game.context(260, 170, "#406080");
          ctx.rect(0, 0, 170, 170);
          ctx.clip();
          ctx.transform(1.2, 0.5, 0.3, -1, 20, 60);
          ctx.globalAlpha = 0.8;
          const placement = { position: [70, -10], scale: 2 };
          new game.ParticleCanvasPlayer(system, ctx, { ...given, fill, seed: 1, placement }).update(0.4);
          return game.pixels(ctx.canvas);
        });
        const touched = [...software.keys()].filter((at) => software[at] !== software[software.length - 4 + (at % 4)]);
        return (
          touched.length > 9000 &&
          touched.reduce((sum, at) => sum + Math.abs(software[at] - gpu[at]), 0) / touched.length
        );
      },
      [LOOKS.smoke, options],
    );
    assert.ok(mean !== false && mean < 1, `${JSON.stringify(options)}: ${mean}`);
  }
});

test("all players share one context, and use software while it is lost", async () => {
  await reload();
  const seen = await page.evaluate(async (system) => {
    const contexts = new Set();
    const { getContext } = OffscreenCanvas.prototype;
    OffscreenCanvas.prototype.getContext = function (kind, ...rest) {
      const context = getContext.call(this, kind, ...rest);
      if (kind === "webgl2" && context) contexts.add(context);
      return context;
    };
    const ctx = game.context();
    const players = Array.from({ length: 40 }, () => new game.ParticleCanvasPlayer(system, ctx, { fill: "gpu" }));
    const look = () => [players[0].fill, game.gpuCalls(() => players[0].draw()).draws > 0, ...game.extent(ctx.canvas)];
    const looks = [look()];
    await game.loseContext([...contexts][0], () => looks.push(look()));
    return { contexts: contexts.size, looks: [...looks, look()] };
  }, SQUARE);
  assert.equal(seen.contexts, 1);
  assert.deepEqual(
    seen.looks.flatMap((look) => look.slice(0, 2)),
    ["gpu", true, "software", false, "gpu", true],
  );
  for (const look of seen.looks) assertNear(look.slice(2), [41, 41, 59, 59], 1);
  assert.deepEqual(
    page.problems.splice(0).filter((problem) => !/CONTEXT_LOST/.test(problem)),
    [],
  );
});

test("with no WebGL it fills in software", async () => {
  await reload();
  const [fill, ...extent] = await page.evaluate((system) => {
    const { getContext } = OffscreenCanvas.prototype;
    OffscreenCanvas.prototype.getContext = function (kind) {
      return kind === "2d" ? getContext.call(this, kind) : null;
    };
    const ctx = game.context();
    return [new game.ParticleCanvasPlayer(system, ctx, { fill: "gpu" }).fill, ...game.extent(ctx.canvas)];
  }, SQUARE);
  assert.equal(fill, "software");
  assertNear(extent, [41, 41, 59, 59], 1);
});

test('"auto" takes the GPU only if it is a real one', async () => {
  for (const [driver, expected] of [
    ["ANGLE (Apple, ANGLE Metal Renderer)", "gpu"],
    ["ANGLE (Google, Vulkan 1.3.0 (SwiftShader Device))", "software"],
  ]) {
    await reload();
    const fills = await page.evaluate(
      ([system, name]) => {
        const { getParameter } = WebGL2RenderingContext.prototype;
        WebGL2RenderingContext.prototype.getParameter = function (key) {
          return key === this.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL
            ? name
            : getParameter.call(this, key);
        };
        return ["gpu", "auto"].map((fill) => new game.ParticleCanvasPlayer(system, game.context(), { fill }).fill);
      },
      [SQUARE, driver],
    );
    assert.deepEqual(fills, ["gpu", expected]);
  }
});

test("a fill of another name is refused", () => {
  assert.throws(
    () => new ParticleCanvasPlayer(SQUARE, {}, { fill: "webgl" }),
    /"fill" must be "software", "gpu" or "auto"/,
  );
});
