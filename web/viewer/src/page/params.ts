// A control for each parameter.
import type { Param, Vec3 } from "particle-runtime";
import { byId, create, setText } from "./dom.js";
import type { Player } from "./stage.js";

type Value = number | Vec3 | string;

/** From a point of the field to what the player takes for it. */
export type Locate = (point: Vec3) => Vec3;

const AXES = ["x", "y", "z"];
/** A slider has about this many steps. */
const STEPS = 200;

function rounded(value: number): string {
  return String(Number(value.toPrecision(4)));
}

function hexOf(rgb: Vec3): string {
  return `#${rgb
    .map((channel) =>
      Math.round(channel * 255)
        .toString(16)
        .padStart(2, "0"),
    )
    .join("")}`;
}

/** Its range, with as much again as its default for an end that it lacks, as for `render --sweep`. */
function spanOf({ default: value = 0, min, max }: Param): [number, number] {
  const reach = Math.abs(value) || 1;
  return [min ?? (value === 0 ? 0 : value - reach), max ?? value + reach];
}

function input(type: string, label: string, value: string): HTMLInputElement {
  return Object.assign(create("input"), { type, step: "any", ariaLabel: label, value });
}

export class Params {
  /** What the user has set, by name, so that it lasts through a reload. Each has the declaration that it was set for. */
  readonly #chosen = new Map<string, { declared: string; value: Value }>();
  readonly #onChange: () => void;
  #readouts: { name: string; output: HTMLElement }[] = [];
  #loaded: { player: Player; locate: Locate } | undefined;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  load(player: Player, locate: Locate): void {
    const params = player.simulator.system.params ?? [];
    this.#loaded = { player, locate };
    this.#readouts = [];
    for (const [name, { declared }] of this.#chosen) {
      if (!params.some((param) => JSON.stringify(param) === declared)) this.#chosen.delete(name);
    }
    const list = byId("params");
    const focused = [...list.querySelectorAll("input")].indexOf(document.activeElement as HTMLInputElement);
    list.replaceChildren(...params.map((param) => this.#row(param, player)));
    list.querySelectorAll("input")[focused]?.focus();
    byId("parameters").hidden = params.length === 0;
    for (const param of params) this.#apply(param);
  }

  clear(): void {
    this.#loaded = undefined;
    this.#readouts = [];
    byId("parameters").hidden = true;
  }

  /** Puts each back to its default. */
  reset(): void {
    this.#chosen.clear();
    if (!this.#loaded) return;
    this.load(this.#loaded.player, this.#loaded.locate);
    this.#onChange();
  }

  /** Shows what the derived ones are now. */
  update(): void {
    for (const { name, output } of this.#readouts) {
      const value = this.#loaded?.player.get(name) ?? 0;
      setText(output, [value].flat().map(rounded).join(", "));
    }
  }

  #apply({ name, point, expr }: Param): void {
    if (!this.#loaded || typeof expr === "string") return;
    const { player, locate } = this.#loaded;
    const value = this.#chosen.get(name)?.value;
    if (value === undefined) player.unset(name);
    else player.set(name, point ? locate(value as Vec3) : value);
  }

  #choose(param: Param, value: Value): void {
    this.#chosen.set(param.name, { declared: JSON.stringify(param), value });
    this.#apply(param);
    this.#onChange();
  }

  #row(param: Param, player: Player): HTMLElement {
    const row = create("div", "param");
    const chosen = this.#chosen.get(param.name)?.value;
    const vector = param.point ?? param.vector;
    row.append(create("span", "name", param.name));
    if (typeof param.expr === "string") {
      row.title = param.expr;
      this.#readouts.push({ name: param.name, output: row.appendChild(create("span", "tally")) });
    } else if (vector) {
      row.append(this.#vector(param, (chosen as Vec3) ?? vector, player.simulator.system.dimensions));
    } else if (param.color) {
      player.unset(param.name);
      const picker = input("color", param.name, (chosen as string) ?? hexOf(player.get(param.name) as Vec3));
      picker.addEventListener("input", () => this.#choose(param, picker.value));
      row.append(picker);
    } else {
      row.append(...this.#number(param, (chosen as number) ?? param.default));
    }
    return row;
  }

  #number(param: Param, value: number): HTMLElement[] {
    const [min, max] = spanOf(param);
    const field = input("number", param.name, String(value));
    const slider = Object.assign(input("range", `${param.name} slider`, ""), { min, max, value: String(value) });
    const digits = Math.max(Math.ceil(Math.log10(STEPS / (max - min || 1))), 0);
    slider.addEventListener("input", () => {
      field.value = String(Number(slider.valueAsNumber.toFixed(Math.min(digits, 20))));
      this.#choose(param, field.valueAsNumber);
    });
    field.addEventListener("input", () => {
      if (!Number.isFinite(field.valueAsNumber)) return;
      slider.value = field.value;
      this.#choose(param, field.valueAsNumber);
    });
    // What was typed may be outside the range.
    field.addEventListener("change", () => (field.value = String(this.#loaded?.player.get(param.name))));
    return [field, slider];
  }

  #vector(param: Param, value: Vec3, dimensions: number): HTMLElement {
    const group = create("div", "vector");
    const fields = AXES.map((axis, index) => input("number", `${param.name} ${axis}`, String(value[index])));
    group.append(...fields.slice(0, dimensions));
    group.addEventListener("input", () => {
      const parts = fields.map((field) => field.valueAsNumber) as Vec3;
      if (parts.every(Number.isFinite)) this.#choose(param, parts);
    });
    return group;
  }
}
