// What the page says about the effect and where it came from.
import type { Status } from "../messages.js";
import { byId, formatCount, setText } from "./dom.js";
import type { Source } from "./source.js";

const TITLE = "Particle viewer";

function factsOf({ system }: Source): string {
  const { width, height, depth } = system.field;
  const field = system.dimensions === 3 ? [width, height, depth ?? width] : [width, height];
  const timing = `${system.durationMs / 1000} s ${system.loop ? "loop" : "one-shot"}`;
  return `${system.dimensions}D · ${field.join(" × ")} · ${timing}`;
}

export function describe(source: Source | undefined): void {
  document.title = source ? `${source.name} · ${TITLE}` : TITLE;
  document.body.classList.toggle("empty", !source);
  for (const controls of document.querySelectorAll<HTMLElement>("aside, footer")) controls.inert = !source;
  setText(byId("name"), source?.name ?? TITLE);
  setText(byId("facts"), source ? factsOf(source) : "");
}

const LINKS = { watching: "Watching", opened: "Opened file", lost: "Disconnected", none: "" };

/** `home` names the effect that the user can go back to. */
export function showLink(link: keyof typeof LINKS, home: string | undefined): void {
  setText(byId("link"), LINKS[link]);
  byId("link").className = link;
  byId("back").hidden = home === undefined;
  setText(byId("back"), `Back to ${home}`);
}

/** Invites the user to make the watched file, unless it is there and broken. */
export function showWelcome({ file, error }: Status): void {
  byId("welcome").hidden = error !== undefined;
  setText(byId("awaited"), file);
}

export function showRender(render: Status["render"]): void {
  byId("render").hidden = !render;
  if (!render) return;
  const { png, operations } = render;
  byId<HTMLImageElement>("render-image").src = `data:image/png;base64,${png}`;
  const plural = operations === 1 ? "" : "s";
  setText(byId("render-note"), operations === undefined ? "" : `${formatCount(operations)} operation${plural}`);
}

/** Offers a choice, if the user's files hold more than one effect. `chosen` may be none of them. */
export function showChoices(paths: string[], chosen: string | undefined): void {
  const select = byId<HTMLSelectElement>("effects");
  select.hidden = paths.length < 2;
  const prompt = Object.assign(new Option(`${paths.length} effects`, ""), { disabled: true });
  select.replaceChildren(prompt, ...paths.map((path) => new Option(path, path)));
  select.value = paths.find((path) => path === chosen) ?? "";
}
