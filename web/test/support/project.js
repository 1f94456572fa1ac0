// A game's project, outside the checkout, into which the packed tarballs are installed.
import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { buildSync } from "esbuild";
import { folderWith, WEB } from "./tools.js";

// What `npm test` puts in the environment would point these commands back at the checkout.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("npm_")));

/** Runs a command in a folder, and returns what it printed. */
export function runIn(cwd, command, args, variables = {}) {
  return execFileSync(command, args, { cwd, env: { ...env, ...variables }, encoding: "utf8", stdio: "pipe" });
}

/**
 * Makes a project of these files, and installs workspaces' tarballs in it with no registry. `packages` gives the
 * workspace for each name to install under. Returns the folder, and what `npm pack` said of each tarball.
 */
export function projectWith(packages, files = {}) {
  const folder = folderWith({ "package.json": { type: "module" }, ...files });
  const workspaces = [...new Set(Object.values(packages))].map((name) => `--workspace=${name}`);
  const report = runIn(WEB, "npm", ["pack", ...workspaces, "--json", "--pack-destination", folder]);
  const packed = Object.values(JSON.parse(report));
  const tarball = (workspace) => packed.find(({ name }) => name === workspace).filename;
  const wanted = Object.entries(packages).map(([name, workspace]) => `${name}@file:./${tarball(workspace)}`);
  runIn(folder, "npm", ["install", "--offline", ...wanted]);
  return { folder, packed };
}

/** Lends the project some of the checkout's third-party packages. */
export function lend(folder, ...names) {
  for (const name of names) {
    const link = join(folder, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(WEB, "node_modules", name), link);
  }
}

/** Bundles a module of the project, less three.js, as bundle.js. */
export function bundle(folder, entry) {
  const options = { bundle: true, format: "esm", target: "es2022", external: ["three"] };
  buildSync({ ...options, absWorkingDir: folder, entryPoints: [entry], outfile: "bundle.js" });
}
