// Finds where values are in JSON text, which `JSON.parse` does not say. It takes any text.
import type { Fault } from "./fault.js";

const DEEPEST = 64;

interface Place {
  pointer: string;
  offset: number;
  line: number;
}

/** The offset just past the string that starts at `start`. */
function stringEnd(text: string, start: number): number {
  let at = start + 1;
  while (at < text.length && text[at] !== '"') at += text[at] === "\\" ? 2 : 1;
  return at + 1;
}

/** Each value's place, in the order of the text. */
function* places(text: string): Generator<Place> {
  const tokens = /[\n"[\]{},]|[^ \t\n:"[\]{},][^\n"\]},]*/g;
  const path: (string | number)[] = [];
  let awaitsKey = false;
  let line = 1;
  for (let match; path.length <= DEEPEST && (match = tokens.exec(text));) {
    const token = match[0];
    const last = path.length - 1;
    if (token === '"') tokens.lastIndex = stringEnd(text, match.index);
    if (token === "\n") {
      line++;
    } else if (token === ",") {
      if (typeof path[last] === "number") path[last]++;
      else awaitsKey = last >= 0;
    } else if (token === "]" || token === "}") {
      path.pop();
      awaitsKey = false;
    } else if (token === '"' && awaitsKey) {
      const key = text.slice(match.index + 1, tokens.lastIndex - 1);
      path[last] = key.slice(0, 80).replaceAll("~", "~0").replaceAll("/", "~1");
      awaitsKey = false;
    } else {
      yield { pointer: ["", ...path].join("/"), offset: match.index, line };
      awaitsKey = token === "{";
      if (token === "[") path.push(0);
      if (token === "{") path.push("");
    }
  }
}

/** The pointer of the last value that starts at or before `offset`. */
export function pointerAt(text: string, offset: number): string {
  let last = "";
  for (const place of places(text)) {
    if (place.offset > offset) break;
    last = place.pointer;
  }
  return last;
}

/** A pointer and those around it, innermost first. */
function ancestors(pointer: string): string[] {
  const steps = pointer.split("/");
  return steps.map((_, dropped) => steps.slice(0, steps.length - dropped).join("/"));
}

/** Gives each fault the line of its value, or of the nearest one around it. */
export function locate(text: string, faults: Fault[]): Fault[] {
  const wanted = new Set(faults.flatMap(({ pointer }) => ancestors(pointer)));
  const lines = new Map<string, number>();
  for (const { pointer, line } of places(text)) {
    if (wanted.delete(pointer)) lines.set(pointer, line);
    if (wanted.size === 0) break;
  }
  const lineOf = (pointer: string): number | undefined =>
    lines.get(ancestors(pointer).find((own) => lines.has(own)) ?? "");
  return faults.map((fault) => ({ ...fault, line: fault.line ?? lineOf(fault.pointer) }));
}
