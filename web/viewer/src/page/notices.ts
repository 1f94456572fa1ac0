// What the page says about the effect and where it came from.
import type { Status } from "../messages.js";
import { byId, create, formatCount, setText } from "./dom.js";
import type { Loaded } from "./sources.js";

export function describe({ name, system, warnings }: Loaded): void {
  const { width, height, depth } = system.field;
  const field = system.dimensions === 3 ? [width, height, depth ?? width] : [width, height];
  const timing = `${system.durationMs / 1000} s ${system.loop ? "loop" : "one-shot"}`;
  document.title = `${name} · Particle viewer`;
  document.body.classList.remove("empty");
  setText(byId("name"), name);
  setText(byId("facts"), `${system.dimensions}D · ${field.join(" × ")} · ${timing}`);
  byId("warnings").replaceChildren(...warnings.map((warning) => create("li", "", warning)));
}

const errors: { page?: string | undefined; server?: string | undefined } = {};

/** The page has errors of its own, such as a bad drop or a lack of WebGL. */
export function showError(origin: keyof typeof errors, error: string | undefined): void {
  errors[origin] = error;
  const message = [errors.server, errors.page].filter(Boolean).join("\n");
  const isEmpty = document.body.classList.contains("empty");
  byId("error").hidden = message === "";
  setText(byId("error-title"), isEmpty ? "This cannot be played" : "Still playing the last good effect");
  setText(byId("error-text"), message);
}

export function showStatus({ file, error, render }: Status): void {
  showError("server", error);
  setText(byId("awaited"), file);
  byId("render").hidden = !render;
  if (!render) return;
  const { png, operations } = render;
  byId<HTMLImageElement>("render-image").src = `data:image/png;base64,${png}`;
  const plural = operations === 1 ? "" : "s";
  setText(byId("render-note"), operations === undefined ? "" : `${formatCount(operations)} operation${plural}`);
}

export function showLink(connected: boolean): void {
  setText(byId("link"), connected ? "Watching" : "Disconnected");
  byId("link").classList.toggle("lost", !connected);
}
