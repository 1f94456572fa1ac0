// The live count against the budget, and the emitters with their solo switches.
import type { Emitter } from "particle-runtime";
import { byId, create, formatCount, setText } from "./dom.js";
import type { Player } from "./stage.js";

const BUDGET = 10_000;

function percent(count: number): string {
  return `${Math.min(100, (100 * count) / BUDGET)}%`;
}

/** The runtime has checked that each colour is hex digits. */
function gradient({ particle }: Emitter): string {
  const listed = particle?.colorGradient?.map((stop) => stop.color) ?? particle?.palette;
  const colors = (listed?.length ? listed : ["fff"]).map((color) => `#${color.trim().replace("#", "")}`);
  return `linear-gradient(90deg, ${[colors[0], ...colors].join()})`;
}

export class Census {
  /** By name, so that it lasts through a reload. */
  readonly #solo = new Set<string>();
  #rows: { name: string; button: HTMLElement; tally: HTMLElement }[] = [];
  #player: Player | undefined;

  load(player: Player): void {
    const { system, projectedCount } = player.simulator;
    this.#player = player;
    this.#rows = system.emitters.map((emitter) => {
      const { name } = emitter;
      const [button, colors, tally] = [create("button"), create("span", "colors"), create("span", "tally")];
      colors.style.backgroundImage = gradient(emitter);
      button.title = name;
      button.append(colors, create("bdi", "name", name), tally, create("span", "solo", "Solo"));
      button.addEventListener("click", () => {
        if (!this.#solo.delete(name)) this.#solo.add(name);
        this.#applySolo();
      });
      return { name, button, tally };
    });
    const list = byId("emitters");
    const focused = [...list.children].indexOf(document.activeElement as Element);
    list.replaceChildren(...this.#rows.map(({ button }) => button));
    this.#rows[focused]?.button.focus();
    for (const name of this.#solo) if (!this.#rows.some((row) => row.name === name)) this.#solo.delete(name);
    this.#applySolo();

    const peak = `Up to ${formatCount(projectedCount)} at once`;
    const note = projectedCount > BUDGET ? `${peak}: over budget, so capped` : peak;
    setText(byId("projected"), projectedCount === 0 ? "This effect emits nothing" : note);
    byId("projected-bar").style.width = percent(projectedCount);
    document.body.classList.toggle("over", projectedCount > BUDGET);
  }

  clear(): void {
    this.#player = undefined;
    this.#rows = [];
    this.showAll();
    byId("emitters").replaceChildren();
    setText(byId("live"), "0");
    setText(byId("projected"), "");
    for (const bar of ["live-bar", "projected-bar"]) byId(bar).style.width = percent(0);
  }

  showAll(): void {
    this.#solo.clear();
    this.#applySolo();
  }

  update(): void {
    if (!this.#player) return;
    const { simulator } = this.#player;
    setText(byId("live"), formatCount(simulator.liveCount));
    byId("live-bar").style.width = percent(simulator.liveCount);
    simulator.emitterCounts().forEach((live, index) => setText(this.#rows[index].tally, formatCount(live)));
  }

  #applySolo(): void {
    const hidden = this.#rows.map(({ name }) => this.#solo.size > 0 && !this.#solo.has(name));
    this.#rows.forEach(({ name, button }, index) => {
      button.ariaPressed = String(this.#solo.has(name));
      button.classList.toggle("muted", hidden[index]);
    });
    // Not `disabled`, which would take the focus from a keyboard user who has just pressed it.
    byId("show-all").ariaDisabled = String(this.#solo.size === 0);
    if (this.#player) this.#player.hidden = hidden;
  }
}
