// Imports a shader as its text, without the comments and the indents that a game would download for nothing.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Plugin } from "esbuild";

function textOf(path: string): string {
  const lines = readFileSync(path, "utf8")
    .split("\n")
    .map((line) => line.replace(/\/\/.*/, "").trim());
  return `${lines.filter(Boolean).join("\n")}\n`;
}

/** An import of `particle-gpu/FOLDER/*.wgsl` is all the files there. `gpuSources` is where that crate's are. */
export function shaderText(gpuSources: string): Plugin {
  return {
    name: "shader-text",
    setup(build): void {
      build.onResolve({ filter: /^particle-gpu\/.*\/\*\.wgsl$/ }, ({ path }) => ({ path, namespace: "shaders" }));
      build.onLoad({ filter: /./, namespace: "shaders" }, ({ path }) => {
        const folder = join(gpuSources, dirname(path).replace("particle-gpu/", ""));
        const files = readdirSync(folder).toSorted();
        return { contents: files.map((name) => textOf(join(folder, name))).join(""), loader: "text" };
      });
      build.onLoad({ filter: /\.(glsl|wgsl)$/ }, ({ path }) => ({ contents: textOf(path), loader: "text" }));
    },
  };
}
