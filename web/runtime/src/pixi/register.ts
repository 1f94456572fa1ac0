import { extensions, VERSION } from "pixi.js";
import { clockPlugin } from "./clock.js";
import { effectLoader } from "./loader.js";

/** Adds the loader to `Assets`, and has each `Application` that is started from now on lend effects its ticker. */
export function register(): void {
  const [major, minor] = VERSION.split(".").map(Number);
  if (major !== 8 || minor < 16) throw new Error(`particle-runtime needs PixiJS 8.16 or a later 8, not ${VERSION}`);
  extensions.add(effectLoader, clockPlugin);
}
