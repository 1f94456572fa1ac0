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

const IMPORTS = {
  "particle-runtime": "/runtime/dist/index.js",
  "particle-runtime/canvas": "/runtime/dist/canvas/index.js",
  "particle-runtime/three": "/runtime/dist/three/index.js",
  three: "/node_modules/three/build/three.module.js",
  "pixi.js": "/node_modules/pixi.js/dist/pixi.mjs",
};
const TYPES = { ".js": "text/javascript", ".mjs": "text/javascript", ".png": "image/png", ".json": "application/json" };
TYPES[".html"] = "text/html";
for (const extension of [".obj", ".mtl", ".glb", ".gltf", ".bin"]) TYPES[extension] = "application/octet-stream";

/**
 * Opens a blank game that can import the packages, and has game.js as `game`. `serve` puts a folder's files beside it.
 */
export async function openGame() {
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
      response.end(`<!doctype html><script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`);
    } else if (file && extname(file) in TYPES) {
      response.writeHead(200, { "Content-Type": TYPES[extname(file)] }).end(readFileSync(file));
    } else {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const browser = await launch();
  const page = await watchedPage(browser);
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  await page.evaluate('import("/test/support/game.js").then((module) => void (globalThis.game = module))');
  return { page, serve: (folder) => void (folders[1] = folder), close: () => browser.close() };
}
