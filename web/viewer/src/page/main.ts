import type { Bundle } from "../messages.js";
import { backgroundPicker } from "./background.js";
import { banners, closeBanners } from "./banners.js";
import { Census } from "./census.js";
import { byId } from "./dom.js";
import { bindKeys } from "./keys.js";
import { describe } from "./labels.js";
import { Params } from "./params.js";
import { onPick } from "./pick.js";
import { Playback } from "./playback.js";
import { Screen } from "./screen.js";
import { listen } from "./server-link.js";
import { Session } from "./session.js";
import { decodeAssets, type Assets, type Source } from "./source.js";

/** A tab that was hidden carries on from where it was. */
const LONGEST_FRAME_MS = 100;
const ZOOM_STEP = 1.25;

const seed = byId<HTMLInputElement>("seed");
const scene = byId("scene");
const effects = byId<HTMLSelectElement>("effects");
const background = backgroundPicker();
const session = new Session();
const screen = new Screen();
const playback = new Playback();
const census = new Census();
const params = new Params(() => playback.refresh());
let shown: { source: Source; assets: Assets } | undefined;
/** Whether something other than time has changed the picture. */
let stale = true;
let queue = Promise.resolve();

function play(source: Source, assets: Assets): void {
  const isAnother = source.id !== shown?.source.id;
  if (isAnother) seed.valueAsNumber = 0;
  const scenery = scene.ariaPressed === "true";
  // With seed 0, this is the play that the preview shows.
  // Previews do not read the placement either.
  const { placement: _, ...system } = source.system;
  const player = screen.load(system, { seed: seed.valueAsNumber || 0, periodic: true, ...assets, scenery });
  if (isAnother) {
    screen.stage?.fit();
    playback.replay();
    census.showAll();
    params.reset();
  }
  params.load(player, (point) => screen.stage?.locate(point) ?? point);
  playback.load(player.simulator);
  census.load(player);
  shown = { source, assets };
  stale = true;
}

async function present(source: Source | undefined): Promise<void> {
  if (source) {
    const { assets, warnings } = await decodeAssets(source);
    play(source, assets);
    const kind = source.meshes.length > 0 ? "files" : "pictures";
    banners.warnings.show(`Some ${kind} are not used`, warnings, source.id);
  } else {
    shown = undefined;
    screen.clear();
    playback.clear();
    census.clear();
    params.clear();
    banners.warnings.clear();
  }
  describe(source);
}

function refuse(error: Error): void {
  banners.refusal.show("This cannot be opened", error.message.split("\n"));
}

/** Runs changes in the order of their coming, however long their files take to read, and shows the result of each. */
function change(task: () => Promise<void> | void): void {
  queue = queue
    .then(task)
    .catch(refuse)
    .then(() => (session.current === shown?.source ? undefined : present(session.current)))
    .catch(refuse)
    .finally(() => session.label());
}

/** A change that the user asked for, which outdates the refusal of their last. */
function request(task: () => Promise<void>): void {
  change(() => {
    banners.refusal.clear();
    return task();
  });
}

/** Loads the effect on show again, with the page's settings as they are now. */
function reload(): void {
  change(() => shown && play(shown.source, shown.assets));
}

function toggleScene(): void {
  if (scene.hidden) return;
  scene.ariaPressed = String(scene.ariaPressed !== "true");
  reload();
}

function reseed(value: number): void {
  seed.valueAsNumber = Math.round(Math.abs(value)) || 0;
  reload();
}

const anotherSeed = (): void => reseed(1 + Math.random() * 99_998);
const zoomIn = (): void => screen.stage?.zoomBy(ZOOM_STEP);
const zoomOut = (): void => screen.stage?.zoomBy(1 / ZOOM_STEP);
const fit = (): void => screen.stage?.fit();

/** Each control's id, the keys that do the same, and what they do. */
const ACTIONS: [id: string | undefined, keys: string[], action: () => void][] = [
  ["play", [" "], () => playback.toggle()],
  ["replay", ["r"], () => playback.replay()],
  ["previous", ["ArrowLeft"], () => playback.stepFrames(-1)],
  ["next", ["ArrowRight"], () => playback.stepFrames(1)],
  ["reseed", ["s"], anotherSeed],
  ["show-all", ["a"], () => census.showAll()],
  ["reset-params", [], () => params.reset()],
  ["scene", ["g"], toggleScene],
  ["zoom-in", ["+", "="], zoomIn],
  ["zoom-out", ["-"], zoomOut],
  ["fit", ["f"], fit],
  ["back", [], () => change(() => session.goHome())],
  [undefined, ["Shift+ArrowLeft"], () => screen.stage?.nudge(-1, 0)],
  [undefined, ["Shift+ArrowRight"], () => screen.stage?.nudge(1, 0)],
  [undefined, ["Shift+ArrowUp"], () => screen.stage?.nudge(0, -1)],
  [undefined, ["Shift+ArrowDown"], () => screen.stage?.nudge(0, 1)],
  [undefined, ["Escape"], closeBanners],
];

for (const [id, , action] of ACTIONS) if (id) byId(id).addEventListener("click", action);
bindKeys(Object.fromEntries(ACTIONS.flatMap(([, keys, action]) => keys.map((key) => [key, action]))));
seed.addEventListener("change", () => reseed(seed.valueAsNumber));
effects.addEventListener("change", () => {
  const path = effects.value;
  request(() => session.choose(path));
});
onPick((read) => request(async () => session.take(await read())));
for (const type of ["click", "dblclick", "input", "keydown", "pointermove", "wheel", "webglcontextrestored"]) {
  addEventListener(type, () => (stale = true), { capture: true, passive: true });
}
new ResizeObserver(() => (stale = true)).observe(byId("stage"));

let lastMs = 0;
requestAnimationFrame(function frame(nowMs: number): void {
  requestAnimationFrame(frame);
  const moved = playback.tick(Math.min(nowMs - lastMs, LONGEST_FRAME_MS));
  lastMs = nowMs;
  if (!moved && !stale) return;
  stale = false;
  screen.draw(background.value);
  census.update();
  params.update();
});

const embedded: Bundle | null = JSON.parse(byId("effect").textContent);
if (embedded) {
  change(() => session.embed(embedded));
} else {
  listen({
    onChange: (status, bundle) => change(() => session.hear(status, bundle)),
    onLink: (isConnected) => change(() => session.connect(isConnected)),
  });
}
