// Lists every value of the wrong type, in the words of `validate`. The runtime's parser stops at the first, so each
// is replaced by a stand-in of the right type and the parser is asked again.
import { faultsOf, type Fault } from "./fault.js";

type Tree = Record<string, unknown>;

/** The most characters that are parsed again, which bounds the time that a vast or hopeless file takes. */
const REPARSE_BUDGET = 4 << 20;
const MOST_FAULTS = 20;

/** Valid only as free text, so that anywhere else the parser says what it wants instead. */
const PROBE = "?";
/** What it says of the probe where it wants an emitter's picture. */
const NOT_A_PICTURE = "is not a picture";

/** The parser does not give a whole number's range. These are the keys whose range is not that of 32 bits. */
const WHOLE_RANGES = new Map([
  ["dimensions", "2 to 3"],
  ["seed", "0 to 18446744073709551615"],
]);

interface Wanted {
  words: string;
  standIn: unknown;
}

/** What the parser wants, from what it said of the probe. */
function wantedBy(said: string, key: string, actual: unknown): Wanted {
  if (said.startsWith("unknown variant")) {
    const names = [...said.matchAll(/`([^`]*)`/g)].slice(1).map((match) => match[1]);
    const words = `"${names.join('", "')}"`.replace(/, (?=[^,]*$)/, " or ");
    return { words, standIn: names[0] };
  }
  const length = Number(/array of length (\d+)/.exec(said)?.[1]);
  if (length) {
    const hint = Array.isArray(actual) && actual.length > length ? " (a decimal comma makes two; write 1.5)" : "";
    return { words: `a list of ${length} numbers${hint}`, standIn: Array.from({ length }, () => 1) };
  }
  if (said.includes("not a colour")) return { words: 'a colour such as "#ff8800"', standIn: "#ffffff" };
  if (said.startsWith(NOT_A_PICTURE)) return { words: "text in double quotes", standIn: "1x1:/w==" };
  if (said.includes("whole number")) {
    return { words: `a whole number from ${WHOLE_RANGES.get(key) ?? "0 to 4294967295"}`, standIn: 2 };
  }
  if (said.endsWith("f64")) return { words: "a number", standIn: 1 };
  if (said.endsWith("boolean")) return { words: "true or false", standIn: false };
  if (said.endsWith("sequence")) return { words: "a list", standIn: [] };
  return said ? { words: "an object", standIn: {} } : { words: "text in double quotes", standIn: PROBE };
}

function brief(value: unknown): string {
  const text = JSON.stringify(value);
  return text.length > 60 ? `${text.slice(0, 60)}…` : text;
}

export function isObject(value: unknown): value is Tree {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A document whose values can be replaced, to hear what the runtime says next. */
class Draft {
  /** The key is the first step of every pointer, so that the whole document can be replaced too. */
  readonly #holder: Tree;
  parsed = 0;

  constructor(tree: unknown) {
    this.#holder = { "": tree };
  }

  get(pointer: string): unknown {
    return pointer.split("/").reduce<unknown>((value, key) => (value as Tree | undefined)?.[key], this.#holder);
  }

  /** Replaces a value, and returns the faults that the document then has. */
  try(pointer: string, value: unknown): Fault[] {
    const cut = pointer.lastIndexOf("/");
    const parent = cut < 0 ? this.#holder : this.get(pointer.slice(0, cut));
    if (typeof parent === "object" && parent) (parent as Tree)[pointer.slice(cut + 1)] = value;
    const text = JSON.stringify(this.#holder[""]);
    this.parsed += text.length;
    return faultsOf(text);
  }

  /** The pointer of the value that stopped the parser, which names only the object for a fault in an emission. */
  culprit({ pointer, message }: Fault): string {
    const missing = /^missing field `(\w+)`$/.exec(message);
    if (missing) return `${pointer}/${missing[1]}`;
    const emission = this.get(pointer);
    if (!pointer.endsWith("/emission") || !isObject(emission)) return pointer;
    const failsAlone = (key: string): boolean =>
      this.parsed < REPARSE_BUDGET &&
      this.try(pointer, { mode: emission["mode"], [key]: emission[key] })[0]?.message === message;
    const key = Object.keys(emission).find(failsAlone);
    this.try(pointer, emission);
    return key === undefined ? pointer : `${pointer}/${key}`;
  }
}

/** The values of the wrong type, and then those out of range. It changes `tree`. */
export function typeFaults(tree: unknown): Fault[] {
  const draft = new Draft(tree);
  const found: Fault[] = [];
  const isNew = ({ pointer }: Fault): boolean => !found.some((old) => `${pointer}/`.startsWith(`${old.pointer}/`));
  let next = draft.try("", tree);
  while (next[0]?.column !== undefined) {
    const pointer = draft.culprit(next[0]);
    const key = pointer.slice(pointer.lastIndexOf("/") + 1);
    const actual = draft.get(pointer);
    const [answer] = draft.try(pointer, PROBE);
    const wantsPicture = answer?.pointer === pointer && answer.message.startsWith(NOT_A_PICTURE);
    const isAboutProbe = wantsPicture || /["`]\?["`]/.test(answer?.message ?? "");
    const { words, standIn } = wantedBy(isAboutProbe ? answer.message : "", key, actual);
    const mistyped = actual === undefined ? `is missing; add "${key}"` : `must be ${words}, not ${brief(actual)}`;
    // The parser's own words say what is wrong with a picture's text.
    const message = wantsPicture && typeof actual === "string" ? next[0].message : mistyped;
    if (isNew({ pointer, message })) found.push({ pointer, message });
    const isStuck = JSON.stringify(actual) === JSON.stringify(standIn);
    if (isStuck || found.length === MOST_FAULTS || draft.parsed > REPARSE_BUDGET) return found;
    next = draft.try(pointer, standIn);
    // Which keys an emission needs depends on its mode, so a wrong mode stands for all of them.
    if (key === "mode") next = draft.try(pointer.replace(/\/mode$/, ""), { mode: "rate", rate: 1 });
  }
  return [...found, ...next.filter(isNew)];
}
