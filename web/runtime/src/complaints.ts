// How the runtime tells a game that it passed something wrong.

const warned = new Set<string>();

/** For what is not worth stopping a game over, and may happen every frame. */
export function warnOnce(message: string): void {
  if (warned.has(message)) return;
  warned.add(message);
  console.warn(`particle-runtime: ${message}`);
}

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value))
    return `[${value.slice(0, 5).map(describeItem).join(", ")}${value.length > 5 ? ", …" : ""}]`;
  const kind = value.constructor?.name ?? "Object";
  return kind === "Object" ? `{ ${Object.keys(value).slice(0, 5).join(", ")} }` : `an object of class ${kind}`;
}

function describeItem(item: unknown): string {
  return Array.isArray(item) ? "[…]" : describe(item);
}

/** The error for an option of the wrong kind. */
export function mistake(option: string, value: unknown, expected: string): TypeError {
  return new TypeError(`"${option}" must be ${expected}, not ${describe(value)}`);
}

/** The error for what the core refused, with its reason. */
export function refusal(reason: string): RangeError {
  return new RangeError(reason.charAt(0).toUpperCase() + reason.slice(1));
}

/** Warns that a name is not in an option. `problem` is why the name can mean no file, if so. */
export function warnOfMissing(kind: string, name: string, option: string, outcome: string, problem?: string): void {
  const cause = problem ? `. Its name ${problem}` : "";
  warnOnce(`the ${kind} ${JSON.stringify(name)} is not in "${option}", so ${outcome}${cause}`);
}
