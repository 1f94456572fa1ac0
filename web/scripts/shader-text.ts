// Imports a shader as its text, without the comments and the indents that a game would download for nothing.
import { readFile } from "node:fs/promises";
import type { Plugin } from "esbuild";

export const shaderText: Plugin = {
  name: "shader-text",
  setup(build): void {
    build.onLoad({ filter: /\.(glsl|wgsl)$/ }, async ({ path }) => {
      const lines = (await readFile(path, "utf8")).split("\n").map((line) => line.replace(/\/\/.*/, "").trim());
      return { contents: `${lines.filter(Boolean).join("\n")}\n`, loader: "text" };
    });
  },
};
