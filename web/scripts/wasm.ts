// Compiles a crate to WebAssembly.
import { execFileSync } from "node:child_process";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { findCompiler, TARGET } from "./toolchain.js";

/** Returns the path of the module. `optLevel` is 3 for speed, or "s" for size. */
export function buildWasm(root: string, crate: string, optLevel: "3" | "s"): string {
  // Its own folder, so that another compiler and other flags never make the native build start over.
  const folder = join(resolve(root, process.env["CARGO_TARGET_DIR"] ?? "target"), "web");
  const flags = [
    "-Ctarget-feature=+simd128",
    // Addresses stay positive as JavaScript's 32-bit integers.
    "-Clink-arg=--max-memory=2147483648",
    // The module is published, so it must not hold the builder's paths.
    `--remap-path-prefix=${process.env["CARGO_HOME"] ?? join(homedir(), ".cargo")}=cargo`,
  ];
  execFileSync("cargo", ["build", "--release", "-p", crate, "--lib", "--target", TARGET, "--target-dir", folder], {
    cwd: root,
    stdio: "inherit",
    env: {
      ...process.env,
      RUSTC: findCompiler(root),
      CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f"),
      CARGO_PROFILE_RELEASE_OPT_LEVEL: optLevel,
      CARGO_PROFILE_RELEASE_LTO: "fat",
      CARGO_PROFILE_RELEASE_CODEGEN_UNITS: "1",
      CARGO_PROFILE_RELEASE_STRIP: "symbols",
    },
  });
  return join(folder, TARGET, "release", `${crate.replaceAll("-", "_")}.wasm`);
}
