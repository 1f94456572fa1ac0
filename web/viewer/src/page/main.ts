import type { Bundle } from "../messages.js";
import { backgroundPicker } from "./background.js";
import { Census } from "./census.js";
import { byId } from "./dom.js";
import { describe, showError, showLink, showStatus } from "./notices.js";
import { Playback } from "./playback.js";
import { fromBundle, fromFiles, onFiles, type Loaded } from "./sources.js";
import { Stage2d } from "./stage-2d.js";
import { Stage3d } from "./stage-3d.js";
import type { Stage } from "./stage.js";

/** A tab that was hidden carries on from where it was. */
const LONGEST_FRAME_MS = 100;

const area = byId("stage");
const seed = byId<HTMLInputElement>("seed");
const background = backgroundPicker();
const playback = new Playback();
const census = new Census();
const stages: { 2?: Stage; 3?: Stage } = {};
let shown: { effect: Loaded; stage: Stage } | undefined;
/** Whether something other than time has changed the picture. */
let stale = true;
let queue = Promise.resolve();

function play(effect: Loaded): void {
  const { system, sprites } = effect;
  const stage = (stages[system.dimensions] ??= system.dimensions === 3 ? new Stage3d() : new Stage2d());
  // With seed 0, this is the play that the preview shows.
  const player = stage.load(system, { seed: seed.valueAsNumber || 0, periodic: true, sprites });
  if (shown?.stage !== stage) {
    shown?.stage.canvas.remove();
    area.prepend(stage.canvas);
  }
  shown = { effect, stage };
  playback.load(player.simulator);
  census.load(player);
  describe(effect);
  stale = true;
}

/** Runs tasks in the order of their coming, however long their sprites take to decode. */
function enqueue(task: () => Promise<void> | void): void {
  queue = queue.then(task).catch((error: Error) => showError("page", error.message));
}

function open(load: () => Promise<Loaded>): void {
  enqueue(async () => {
    play(await load());
    showError("page", undefined);
  });
}

function reseed(value: number): void {
  seed.valueAsNumber = Math.round(Math.abs(value)) || 0;
  enqueue(() => shown && play(shown.effect));
}

const anotherSeed = (): void => reseed(1 + Math.random() * 99_998);

const KEYS: Record<string, () => void> = {
  " ": () => playback.toggle(),
  r: () => playback.replay(),
  s: anotherSeed,
  ArrowLeft: () => playback.stepFrames(-1),
  ArrowRight: () => playback.stepFrames(1),
};

addEventListener("keydown", (event) => {
  const { target, key } = event;
  const isOwn =
    target === seed || target instanceof HTMLSelectElement || (key === " " && target instanceof HTMLButtonElement);
  if (isOwn || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(KEYS, key)) return;
  event.preventDefault();
  KEYS[key]();
});
seed.addEventListener("change", () => reseed(seed.valueAsNumber));
byId("reseed").addEventListener("click", anotherSeed);
onFiles((files) => open(() => fromFiles(files)));
for (const type of ["click", "dblclick", "input", "pointermove", "wheel", "resize"]) {
  addEventListener(type, () => (stale = true), { capture: true, passive: true });
}

let lastMs = 0;
requestAnimationFrame(function frame(nowMs: number): void {
  requestAnimationFrame(frame);
  const moved = playback.tick(Math.min(nowMs - lastMs, LONGEST_FRAME_MS));
  lastMs = nowMs;
  if (!moved && !stale) return;
  stale = false;
  const [width, height] = [area.clientWidth, area.clientHeight].map((side) => Math.round(side * devicePixelRatio) || 1);
  shown?.stage.draw(width, height, background.value);
  census.update();
});

const embedded: Bundle | null = JSON.parse(byId("effect").textContent);
if (embedded) {
  open(() => fromBundle(embedded));
} else {
  const events = new EventSource("events");
  events.addEventListener("open", () => showLink(true));
  events.addEventListener("error", () => showLink(false));
  events.addEventListener("effect", ({ data }) => open(() => fromBundle(JSON.parse(data))));
  events.addEventListener("status", ({ data }) => enqueue(() => showStatus(JSON.parse(data))));
}
