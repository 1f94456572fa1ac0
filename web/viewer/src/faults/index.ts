// Reads a system.json for both the server and the page. The runtime judges it; this says why as `validate` would, and
// a test holds the two to the same words.
import { parseSystem, type ParticleSystem } from "particle-runtime";
import { faultsIn, inFile, type Fault } from "./fault.js";
import { locate } from "./scan.js";
import { syntaxFault } from "./syntax.js";
import { isObject, typeFaults } from "./types.js";

export const LARGEST_FILE = 64 << 20;
export const TOO_LARGE = "cannot be read: it is over the limit of 64 MiB";

const NOT_A_SYSTEM = "this is a log or a config, not a system.json, which render writes; undo brings back a log's .bak";

/** Bytes that are not text become U+FFFD. */
export function decode(bytes: Uint8Array): string {
  const isBigEndian = bytes[0] === 0xfe || bytes[0] === 0;
  const isUtf16 = isBigEndian || bytes[0] === 0xff || bytes[1] === 0;
  // Node builds without full ICU have no big-endian decoder.
  const ordered = isBigEndian ? bytes.map((_, index) => bytes[index ^ 1]) : bytes;
  return new TextDecoder(isUtf16 ? "utf-16le" : "utf-8").decode(ordered).replace(/\r\n?/g, "\n");
}

function isLogOrConfig(tree: unknown): boolean {
  if (Array.isArray(tree)) return isObject(tree[0]) && "op" in tree[0];
  return isObject(tree) && "duration_ms" in tree && !("emitters" in tree);
}

function encodingFault(text: string): Fault {
  const line = text.slice(0, text.indexOf("\uFFFD")).split("\n").length;
  const cure = "if it is in an older encoding, such as Latin-1, save it as UTF-8";
  return { pointer: "", message: `cannot be read: line ${line} is not UTF-8 text; ${cure}` };
}

function explain(text: string, faults: Fault[]): Fault[] {
  const [first] = faults;
  if (first.message.startsWith("the file is not UTF-8")) return [encodingFault(text)];
  if (first.column === undefined) return locate(text, faults);
  let tree: unknown;
  try {
    tree = JSON.parse(text);
  } catch {
    return [syntaxFault(text, first)];
  }
  if (isLogOrConfig(tree)) return [{ pointer: "", message: NOT_A_SYSTEM }];
  // `JSON.parse` hides these two, by reading infinity and by keeping the last of a repeated key.
  if (first.message === "number out of range") return [{ ...first, message: "numbers must be finite" }];
  if (first.message.startsWith("duplicate field")) return faults;
  try {
    const mistyped = typeFaults(tree);
    return mistyped.length > 0 ? locate(text, mistyped) : faults;
  } catch {
    // `JSON.stringify` runs out of stack on a tree that is nested thousands deep.
    return faults;
  }
}

/** Throws an error that has a line for each fault. */
export function readSystem(file: string, bytes: Uint8Array): ParticleSystem {
  if (bytes.length > LARGEST_FILE) throw new Error(inFile(file, { pointer: "", message: TOO_LARGE }));
  try {
    return parseSystem(bytes);
  } catch (error) {
    const faults = explain(decode(bytes), faultsIn(error)).toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0));
    const lines = faults.map((fault) => inFile(file, fault));
    throw new Error(lines.join("\n"), { cause: error });
  }
}
