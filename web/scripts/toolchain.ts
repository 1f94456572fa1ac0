// Finds a Rust compiler that targets WebAssembly, fetching one if need be.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";

export const TARGET = "wasm32-unknown-unknown";

/** The nearest release to `rust-toolchain.toml` that conda-forge has for this target. */
const CONDA_RUST = "1.96.0";

function hasTarget(rustc: string, root: string): boolean {
  const asked = spawnSync(rustc, ["--print", "target-libdir", "--target", TARGET], { cwd: root, encoding: "utf8" });
  const folder = asked.status === 0 ? asked.stdout.trim() : "";
  return existsSync(folder) && readdirSync(folder).some((name) => name.startsWith("libstd-"));
}

/** The path or name of a `rustc` that has the target. */
export function findCompiler(root: string): string {
  const own = process.env["RUSTC"] ?? "rustc";
  const prefix = join(root, ".tools", "rust-wasm");
  const fetched = join(prefix, "bin", "rustc");
  const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`];
  const installers: [compiler: string, command: string, args: string[]][] = [
    [own, "rustup", ["target", "add", TARGET]],
    [fetched, "micromamba", ["create", "-q", "-y", "-p", prefix, "-c", "conda-forge", ...packages]],
  ];

  const ready = [own, fetched].find((compiler) => hasTarget(compiler, root));
  if (ready) return ready;
  for (const [compiler, command, args] of installers) {
    console.log(`Fetching the WebAssembly toolchain with ${command}`);
    spawnSync(command, args, { cwd: root, stdio: "inherit", timeout: 300_000 });
    if (hasTarget(compiler, root)) return compiler;
  }
  throw new Error(`No Rust compiler here targets ${TARGET}. Run "rustup target add ${TARGET}", or install micromamba.`);
}
