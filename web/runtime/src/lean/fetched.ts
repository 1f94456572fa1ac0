import { origin } from "../wasm.js";

/** Has the simulator fetched. This file is built into `dist` itself, and bundlers know the form of its URL. */
export function useFetchedModule(): void {
  const { href } = new URL("./particle.wasm", import.meta.url);
  // Vite's development server moves a package's scripts, and leaves its other files where they were.
  origin.url = href.replace("/node_modules/.vite/deps/", "/node_modules/particle-runtime/dist/");
}
