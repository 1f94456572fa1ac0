import base64 from "particle.wasm";
import { origin } from "./wasm.js";

/** Has the simulator start from the copy in the script, with no `await`. */
export function useInlineModule(): void {
  origin.base64 = base64;
}
