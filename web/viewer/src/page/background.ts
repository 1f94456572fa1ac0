import { byId, create } from "./dom.js";

const SWATCHES = { Dark: "#14141a", Black: "#000000", Sky: "#5b86b5", White: "#ffffff" };

/** Fills in the swatches. Returns the input that holds the chosen colour. */
export function backgroundPicker(): HTMLInputElement {
  const input = byId<HTMLInputElement>("background");
  const mark = (): void => {
    for (const { button, color } of swatches) button.ariaPressed = String(color === input.value);
  };
  const swatches = Object.entries(SWATCHES).map(([name, color]) => {
    const button = create("button");
    button.title = button.ariaLabel = name;
    button.style.background = color;
    button.addEventListener("click", () => {
      input.value = color;
      mark();
    });
    input.before(button);
    return { button, color };
  });
  input.addEventListener("input", mark);
  input.value = SWATCHES.Dark;
  mark();
  return input;
}
