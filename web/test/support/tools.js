// The built binaries, and folders to run them in.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const WEB = fileURLToPath(new URL("../..", import.meta.url));
export const ROOT = resolve(WEB, "..");

const scratch = mkdtempSync(join(tmpdir(), "particle-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** A new folder that holds these files. A value that is not text or bytes is written as JSON. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(scratch, "case-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const isRaw = typeof content === "string" || content instanceof Uint8Array;
    writeFileSync(join(folder, name), isRaw ? content : JSON.stringify(content));
  }
  return folder;
}

/** The path of one of the workspace's programs. */
export function built(name) {
  const folder = process.env.PARTICLE_BIN ?? join(process.env.CARGO_TARGET_DIR ?? "target", "release");
  const binary = resolve(ROOT, folder, name);
  if (!existsSync(binary)) throw new Error(`${binary} is missing; run "cargo build --release" first`);
  return binary;
}

/** Runs `particle-2d` or `particle-3d`, and returns what it printed. */
export function particle(dimensions, folder, ...args) {
  const binary = built(`particle-${dimensions}d`);
  return execFileSync(binary, args.map(String), { cwd: folder, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 30 });
}

/** Runs strict `tsc` on some of a folder's files, and throws what it finds. */
export function typecheck(folder, options, include) {
  const compilerOptions = { strict: true, noEmit: true, target: "es2022", types: [], ...options };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions, include }));
  const { status, stdout } = spawnSync(process.execPath, [join(WEB, "node_modules/typescript/bin/tsc"), "-p", folder]);
  if (status !== 0) throw new Error(String(stdout));
}

/** Writes system.json from the log, and frame.png, with no need of a graphics driver. */
export function renderStill(dimensions, folder, ...flags) {
  particle(dimensions, folder, "render", ...flags, ...(dimensions === 3 ? ["--renderer", "cpu"] : []));
}

/** A recipe's system, in a field of 100 a side at 20 fps. */
export function recipe(dimensions, name) {
  const folder = folderWith();
  particle(dimensions, folder, "init", "--width", 100, "--height", 100, "--fps", 20);
  particle(dimensions, folder, "recipe", name);
  renderStill(dimensions, folder, "--frame", 0);
  return JSON.parse(readFileSync(join(folder, "system.json"), "utf8"));
}
