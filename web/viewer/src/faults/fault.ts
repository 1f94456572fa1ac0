import { parseSystem } from "particle-runtime";

/** Something wrong at one place in a file. */
export interface Fault {
  /** A JSON pointer; empty for the whole file. */
  pointer: string;
  message: string;
  line?: number | undefined;
  /** In bytes. Only the JSON parser's faults have one. */
  column?: number | undefined;
}

/** As `validate` prints it: `FILE:LINE: POINTER: [CODE] MESSAGE`. */
export function inFile(file: string, { pointer, message, line }: Fault, code = "malformed"): string {
  return `${file}${line ? `:${line}` : ""}:${pointer && ` ${pointer}:`} [${code}] ${message}`;
}

function toFault(text: string): Fault {
  const [, pointer = "", message = text] = /^(\/\S*): (.*)$/s.exec(text) ?? [];
  return { pointer: pointer === "/" ? "" : pointer, message };
}

/** The faults in an error from `parseSystem`: the one that stopped the parser, or else every value out of range. */
export function faultsIn(error: unknown): Fault[] {
  const text = (error as Error).message.replace(/^Malformed particle system: /, "");
  const stopped = /^(.*) at line (\d+) column (\d+)/s.exec(text);
  if (!stopped) return text.split("\n").map(toFault);
  return [{ ...toFault(stopped[1]), line: Number(stopped[2]), column: Number(stopped[3]) }];
}

/** What the runtime finds wrong with a text. */
export function faultsOf(text: string): Fault[] {
  try {
    parseSystem(text);
    return [];
  } catch (error) {
    return faultsIn(error);
  }
}
