// The lean imports, in games that Vite builds and serves from the packed tarball.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { build, createServer } from "vite";
import { openGame } from "./support/browser.js";
import { colors, dot } from "./support/effects.js";
import { lend, projectWith } from "./support/project.js";
import { folderWith, WEB } from "./support/tools.js";

const SYSTEM = dot({ sprite: "square", ...colors("#ff0000") });
/** What a game may download of ours, gzipped. They are a little over today's, so that growth is a choice. */
const MOST_BYTES = { script: 37_000, wasm: 582_000 };

const GAMES = {
  pixi: `import { ParticleEffect } from "particle-runtime/lean/pixi";
    import { Application, Assets } from "pixi.js";
    const app = new Application();
    await app.init({ width: 100, height: 100, preference: "webgl" });
    app.stage.addChild(new ParticleEffect(await Assets.load("/system.json"), { x: 50, y: 50, autoUpdate: false }));
    app.render();
    globalThis.picture = app.canvas.toDataURL();`,
  three: `import { loadEffect } from "particle-runtime/lean";
    import { ParticleSystemPlayer } from "particle-runtime/lean/three";
    import { OrthographicCamera, Scene, WebGLRenderer } from "three";
    const renderer = new WebGLRenderer();
    const { points } = new ParticleSystemPlayer((await loadEffect("/system.json")).system);
    renderer.render(new Scene().add(points), new OrthographicCamera(0, 100, 100, 0, -1, 1));
    globalThis.picture = renderer.domElement.toDataURL();`,
};
const { folder } = projectWith(
  { "particle-runtime": "particle-runtime" },
  {
    ...Object.fromEntries(Object.entries(GAMES).map(([name, source]) => [`${name}.js`, source])),
    "index.html": '<script type="module" src="/three.js"></script>',
    "public/system.json": SYSTEM,
  },
);
lend(folder, "three", "pixi.js");
const { page, serve, reload, close } = await openGame({ bare: true });
after(close);

async function centreOfPicture() {
  await page.waitForFunction("globalThis.picture");
  return page.evaluate(async () => {
    const image = await createImageBitmap(await (await fetch(globalThis.picture)).blob());
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    return [...context.getImageData(image.width / 2, image.height / 2, 1, 1).data];
  });
}

for (const name of Object.keys(GAMES)) {
  test(`a ${name} game downloads the simulator as a file, and no rasterizer or mesh reader`, async (t) => {
    const outDir = join(folder, `dist-${name}`);
    const rollupOptions = {
      input: join(folder, `${name}.js`),
      external: ["three", "pixi.js"],
      output: { entryFileNames: "game.js" },
    };
    await build({ root: folder, logLevel: "error", build: { outDir, target: "es2022", rollupOptions } });
    const asked = [];
    const note = (request) => asked.push(new URL(request.url()).pathname);
    serve(outDir);
    await reload();
    page.on("request", note);
    await page.evaluate('import("/game.js")');
    assert.deepEqual([await centreOfPicture(), page.problems.splice(0)], [[255, 0, 0, 255], []]);
    page.off("request", note);

    const ours = asked.filter((path) => /^\/(game|assets)/.test(path));
    const [script, wasm] = ours.map((path) => gzipSync(readFileSync(join(outDir, path)), { level: 9 }).length);
    t.diagnostic(`${script} bytes of script and ${wasm} of WebAssembly, gzipped`);
    assert.match(ours.join(" "), /^\/game.js \/assets\/particle-[^ ]+\.wasm$/);
    assert.ok(script <= MOST_BYTES.script && wasm <= MOST_BYTES.wasm, `${script} and ${wasm} bytes`);
  });
}

test("an inline import leaves no WebAssembly file in a build", async () => {
  const root = folderWith({ "game.js": GAMES.three.replaceAll("/lean", "") });
  const resolve = { alias: { "particle-runtime": join(folder, "node_modules/particle-runtime/dist") } };
  const rollupOptions = { input: join(root, "game.js"), external: ["three"] };
  await build({ root, resolve, logLevel: "error", build: { target: "es2022", rollupOptions } });
  assert.deepEqual(
    readdirSync(join(root, "dist/assets")).filter((file) => !file.endsWith(".js")),
    [],
  );
});

test("before the simulator has come, a lean import says what to await, and why it cannot be had", async () => {
  await reload();
  serve(folderWith({ "other.wasm": Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0) }));
  const seen = await page.evaluate(async (system) => {
    const { ParticleSimulator, warmUp } = await import("particle-runtime/lean");
    const tries = [
      async () => new ParticleSimulator(system),
      ...["/gone.wasm", "/", "/other.wasm", new Uint8Array(9)].map((wasm) => () => warmUp({ wasm })),
    ];
    const messages = [];
    for (const act of tries) messages.push(await act().catch(({ message }) => message));
    await warmUp();
    return { messages, live: new ParticleSimulator(system).liveCount };
  }, SYSTEM);
  const causes = [/await warmUp\(\) or loadEffect/, /answered 404/, /a web page/, /another module/, /from "wasm"/];
  causes.forEach((cause, index) => assert.match(seen.messages[index], cause));
  assert.equal(seen.live, 1);
});

test("a worker plays with the page's module, and fetches none of its own", async () => {
  await reload();
  const worker = `import { ParticleSimulator, warmUp } from "/runtime/dist/lean/index.js";
    globalThis.fetch = undefined;
    onmessage = async ({ data: { wasm, system } }) => {
      await warmUp({ wasm });
      postMessage(new ParticleSimulator(system).liveCount);
    };`;
  serve(folderWith({ "worker.js": worker }));
  const live = await page.evaluate(async (system) => {
    const own = new Worker("/worker.js", { type: "module" });
    own.postMessage({ wasm: await (await import("particle-runtime/lean")).warmUp(), system }, []);
    return new Promise((resolve) => own.addEventListener("message", ({ data }) => resolve(data)));
  }, SYSTEM);
  assert.equal(live, 1);
});

test("Vite's development server needs no setting for it", async (t) => {
  const options = { host: "127.0.0.1", port: 0, fs: { allow: [folder, WEB] } };
  const server = await (await createServer({ root: folder, logLevel: "error", server: options })).listen();
  t.after(() => server.close());
  await page.goto(server.resolvedUrls.local[0]);
  assert.deepEqual(await centreOfPicture(), [255, 0, 0, 255]);
});
