// Gives the likely cause of bad JSON, and its cure, in the words of `validate`.
import { faultsOf, type Fault } from "./fault.js";
import { pointerAt } from "./scan.js";

/** By the text at which the parser stopped. */
const CAUSES: [start: RegExp, cause: string][] = [
  [/^(\/\/|\/\*|#)/, "JSON allows no comments; remove this one"],
  [/^['‘’“”]/, 'JSON text needs straight double quotes, as in "name"'],
  [/^```/, "this is a Markdown code fence; remove the lines that start with ```"],
  [/^(NaN|Infinity)/, "numbers must be finite"],
  [/^(True|False|None)/, "JSON spells these true, false and null"],
  [/^(<{7}|={7}|>{7})/, "this is a merge conflict marker; resolve the conflict"],
  [
    /^(?!\p{ASCII})[\s\u200B]/u,
    "there is an invisible character here, such as a no-break space; retype the spaces on this line",
  ],
];

function causeOf(said: string, before: string, rest: string): string {
  if (said.startsWith("EOF")) {
    if (!(before + rest).trim()) return "the file is empty";
    return "the file ends early, as if it was cut off; restore the rest, or close its brackets and quotes";
  }
  if (/^[\]}]/.test(rest) && before.trimEnd().endsWith(",")) {
    return "JSON allows no trailing comma; remove the comma before the closing bracket";
  }
  if (/^\d,\d$/.test(before.slice(-2) + rest[0])) return "this looks like a decimal comma; write 1.5 rather than 1,5";
  if (said === "invalid escape") return "a backslash in JSON text must be doubled; in a path, / works everywhere";
  return CAUSES.find(([start]) => start.test(rest))?.[1] ?? `this is not JSON: ${said}`;
}

function offsetOf(text: string, line: number, column: number): number {
  const lines = text.split("\n", line);
  const bytes = new TextEncoder().encode(lines.pop()).subarray(0, Math.max(column - 1, 0));
  // As a stream, the decoder holds back a character that the column cuts.
  const inLine = new TextDecoder().decode(bytes, { stream: true }).length;
  return lines.reduce((sum, earlier) => sum + earlier.length + 1, inLine);
}

/** Under a key that the runtime skips, only the syntax is judged, so a wrong value cannot hide a later syntax error. */
function firstSyntaxError(text: string): Fault {
  const [fault] = faultsOf(`{"skipped": [\n${text}`);
  return { ...fault, line: (fault.line ?? 2) - 1 };
}

/** `first` is what the runtime said of a text that is not JSON. */
export function syntaxFault(text: string, first: Fault): Fault {
  const followsTheEnd = first.pointer === "" && first.message === "trailing characters";
  const { message, line = 1, column = 1 } = followsTheEnd ? first : firstSyntaxError(text);
  // The parser counts a line break as column 0 of the next line.
  const offset = offsetOf(text, line, column) - Number(column === 0 && line > 1);
  const before = text.slice(0, offset);
  return {
    pointer: pointerAt(text, offset),
    line: before.split("\n").length,
    message: causeOf(message, before, text.slice(offset)),
  };
}
