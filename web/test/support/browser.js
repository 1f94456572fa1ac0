// Real Chromium, and a loopback server for it.
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { chromium } from "playwright-core";
import { WEB } from "./tools.js";

export function launch(flags = []) {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("Install Chromium, or set CHROMIUM to its path");
  const quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"];
  return chromium.launch({ executablePath, args: [...quiet, "--enable-unsafe-swiftshader", ...flags] });
}

/** A page whose `problems` collects its uncaught errors, and its console's warnings and errors. */
export async function watchedPage(browser, options = {}) {
  const page = Object.assign(await browser.newPage(options), { problems: [] });
  page.on("pageerror", (error) => page.problems.push(error.message));
  page.on("console", (message) => {
    const isNoise = /GPU stall|willReadFrequently|404/.test(message.text());
    if (["warning", "error"].includes(message.type()) && !isNoise) page.problems.push(message.text());
  });
  return page;
}

/**
 * Drags files or folders in from outside and lets go at a point, through the browser's own hit-testing. As in a real
 * drag, the page has time to react between moves, and the drop comes only if it accepted the last.
 */
export async function dropFiles(page, paths, { x, y }) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: paths, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x, y, data });
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
  await session.detach();
}

const WEBGPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-webgpu-adapter=swiftshader",
  "--use-angle=swiftshader",
];
const ENTRIES = ["", "/canvas", "/three", "/three-webgpu", "/pixi", "/phaser"];

/** `runtime` is the path at which that package is served. */
export function importMap({ runtime = "/runtime", three = "three", pixi = "pixi.js" } = {}) {
  const entries = ENTRIES.flatMap((entry) => [
    [`particle-runtime${entry}`, `${runtime}/dist${entry}/index.js`],
    [`particle-runtime/lean${entry}`, `${runtime}/dist/lean${entry || "/index"}.js`],
  ]);
  const imports = {
    ...Object.fromEntries(entries),
    three: `/node_modules/${three}/build/three.module.js`,
    "three/webgpu": "/node_modules/three/build/three.webgpu.js",
    "three/tsl": "/node_modules/three/build/three.tsl.js",
    "pixi.js": `/node_modules/${pixi}/dist/pixi.mjs`,
    phaser: "/node_modules/phaser/dist/phaser.esm.js",
  };
  return `<script type="importmap">${JSON.stringify({ imports })}</script>`;
}

const TYPES = { ".js": "text/javascript", ".mjs": "text/javascript", ".png": "image/png", ".json": "application/json" };
TYPES[".html"] = "text/html";
TYPES[".wasm"] = "application/wasm";
for (const extension of [".obj", ".mtl", ".glb", ".gltf", ".bin"]) TYPES[extension] = "application/octet-stream";

/** Serves `web`, and the folder that `serve` names, beside a blank page that can import the packages. */
export async function startServer(imports = {}) {
  const folders = [WEB];
  const server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://localhost").pathname);
    const file = folders.map((folder) => join(folder, path)).find(existsSync);
    // Isolation makes the page's clock precise.
    response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
    response.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
    response.setHeader("Cache-Control", "no-store");
    if (path === "/") {
      response.setHeader("Content-Type", "text/html");
      response.end(`<!doctype html>${importMap(imports)}<body>`);
    } else if (file && extname(file) in TYPES) {
      response.writeHead(200, { "Content-Type": TYPES[extname(file)] }).end(readFileSync(file));
    } else {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/`, serve: (folder) => void (folders[1] = folder) };
}

/**
 * Opens a blank game that has game.js as `game`, unless it is `bare`. `folder`, and later `serve`, put files beside
 * it, and `reload` starts it afresh. The other options are those of `importMap`.
 */
export async function openGame({
  webgpu = false,
  bare = false,
  folder = "",
  flags = /** @type {string[]} */ ([]),
  ...imports
} = {}) {
  const { url, serve } = await startServer(imports);
  if (folder) serve(folder);
  const browser = await launch([...(webgpu ? WEBGPU : []), ...flags]);
  const page = await watchedPage(browser);
  const reload = async () => {
    await page.goto(url);
    if (!bare) await page.evaluate('import("/test/support/game.js").then((module) => void (globalThis.game = module))');
  };
  await reload();
  return { page, serve, reload, close: () => browser.close() };
}
