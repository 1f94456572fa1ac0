// Shortcuts that work wherever the focus is, and leave each control the keys that it cannot do without.

/** By `KeyboardEvent.key`, with letters in lower case. An arrow may have "Shift+" before it. */
export type Shortcuts = Record<string, () => void>;

/** Those that make sense held down. */
const REPEATING = /Arrow|^[+=-]$/;

function nameOf({ key, shiftKey }: KeyboardEvent): string {
  if (key.length === 1) return key.toLowerCase();
  return shiftKey && key.startsWith("Arrow") ? `Shift+${key}` : key;
}

export function bindKeys(shortcuts: Shortcuts): void {
  /** Someone who tabs to a button expects Space to press it. Someone who clicked it expects Space to pause. */
  let isTabbing = false;
  addEventListener("pointerdown", () => (isTabbing = false), { capture: true });
  addEventListener("keydown", (event) => {
    const { target } = event;
    const name = nameOf(event);
    isTabbing ||= name === "Tab";
    if (!(target instanceof HTMLElement) || event.ctrlKey || event.metaKey || event.altKey) return;
    const isTyping = target.matches("input[type=number]");
    if (isTyping && name === "Enter") target.blur();
    if (!Object.hasOwn(shortcuts, name)) return;
    const isParam = target.matches(".param input");
    if ((isTyping || isParam) && name.includes("Arrow")) return;
    // A parameter may be negative.
    if (isTyping && isParam && name === "-") return;
    if (isTabbing && name === " " && target.matches("button, summary, input[type=color]")) return;
    event.preventDefault();
    // Leaving a field commits what was typed, and a clicked button should not light up as if it had been pressed.
    if (isTyping || !isTabbing) target.blur();
    if (!event.repeat || REPEATING.test(name)) shortcuts[name]();
  });
}
