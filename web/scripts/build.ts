// Builds the runtime, the viewer and the compatibility package, each into its own dist folder.
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, type BuildOptions } from "esbuild";
import { embedRuntime } from "./embed.js";
import { shaderText } from "./shader-text.js";
import { buildWasm } from "./wasm.js";

const web = fileURLToPath(new URL("..", import.meta.url));
const root = join(web, "..");

const gpuSources = join(root, "crates/particle-gpu/src");

const PLAYERS = ["canvas", "three", "three-webgpu", "pixi", "phaser"];

const common: BuildOptions = { absWorkingDir: web, bundle: true, format: "esm", target: "es2022" };

function tsc(project: string): void {
  const compiler = join(web, "node_modules/typescript/bin/tsc");
  execFileSync(process.execPath, [compiler, "-p", join(web, project)], { stdio: "inherit" });
}

const simulator = buildWasm(root, "particle-wasm", "3");
const runtime: BuildOptions = {
  ...common,
  alias: {
    "particle.wasm": simulator,
    "particle-raster.wasm": buildWasm(root, "particle-raster-wasm", "3"),
    "particle-mesh.wasm": buildWasm(root, "particle-mesh-wasm", "s"),
    "particle-gpu": gpuSources,
  },
  loader: { ".wasm": "base64" },
  plugins: [shaderText(gpuSources)],
};
for (const name of ["runtime", "viewer", "compat"]) {
  rmSync(join(web, name, "dist"), { recursive: true, force: true });
  copyFileSync(join(root, "LICENSE"), join(web, name, "LICENSE"));
}

await build({
  ...runtime,
  entryPoints: [
    "runtime/src/index.ts",
    "runtime/src/lean/index.ts",
    ...PLAYERS.flatMap((name) => [`runtime/src/${name}/index.ts`, `runtime/src/lean/${name}.ts`]),
  ],
  outdir: "runtime/dist",
  splitting: true,
  external: ["three", "pixi.js", "phaser", "./mesh-files/index.js"],
});
copyFileSync(simulator, join(web, "runtime/dist/particle.wasm"));
// On its own, or what it shares with the rest would be one more chunk for every game.
await build({ ...runtime, entryPoints: ["runtime/src/mesh-files/index.ts"], outdir: "runtime/dist/mesh-files" });
tsc("runtime");

tsc("compat");
embedRuntime(join(web, "runtime/dist"), join(web, "compat/dist"));

await build({ ...common, entryPoints: ["viewer/src/cli.ts"], outdir: "viewer/dist", platform: "node" });
const threeLicence = readFileSync(join(web, "node_modules/three/LICENSE"), "utf8");
await build({
  ...common,
  entryPoints: { page: "viewer/src/page/main.ts", style: "viewer/src/page/style.css" },
  outdir: "viewer/dist",
  minify: true,
  legalComments: "none",
  banner: { js: `/* Includes three.js.\n\n${threeLicence}*/` },
});
copyFileSync(join(web, "viewer/src/page/page.html"), join(web, "viewer/dist/page.html"));
