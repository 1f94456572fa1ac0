// Plays each effect by the ticker of the application whose stage it is on.
import { ExtensionType, Ticker, UPDATE_PRIORITY, type Application, type Container } from "pixi.js";
import type { FlatPlayer } from "../flat/player.js";

export interface Ticked extends Container {
  readonly player: FlatPlayer;
}

/** After the game's own updates, and before it is rendered. */
const PRIORITY = UPDATE_PRIORITY.LOW + 1;

const applications = new Set<Application>();
/** Weakly, so that an effect which a game drops is collected. Each has the ticker that it was given, if any. */
const effects = new Map<WeakRef<Ticked>, Ticker | undefined>();
const listened = new Set<Ticker>();

function tickerOf(effect: Container): Ticker | undefined {
  let root = effect;
  while (root.parent) root = root.parent;
  for (const { stage, ticker } of applications) if (stage === root) return ticker;
  return effect.parent ? Ticker.shared : undefined;
}

function tick(ticker: Ticker): void {
  // An effect that a handler makes waits for the next tick.
  let left = effects.size;
  for (const [reference, given] of effects) {
    if (left-- === 0) break;
    const effect = reference.deref();
    if (!effect || effect.destroyed) effects.delete(reference);
    else if ((given ?? tickerOf(effect)) === ticker) effect.player.tick(ticker.deltaMS);
  }
  if (effects.size > 0) return;
  ticker.remove(tick);
  listened.delete(ticker);
}

function listenTo(ticker: Ticker | undefined): void {
  if (!ticker || listened.has(ticker)) return;
  listened.add(ticker);
  ticker.add(tick, undefined, PRIORITY);
}

/** With no `ticker`, it is that of the effect's application, or else the shared one. */
export function playByClock(effect: Ticked, ticker: Ticker | undefined): void {
  effects.set(new WeakRef(effect), ticker);
  listenTo(ticker ?? Ticker.shared);
  for (const application of applications) listenTo(application.ticker);
}

export const clockPlugin = {
  // After the plugin that makes the ticker.
  extension: { type: ExtensionType.Application, name: "particle-clock", priority: -10 },
  init(this: Application): void {
    applications.add(this);
    listenTo(this.ticker);
  },
  destroy(this: Application): void {
    applications.delete(this);
    listened.delete(this.ticker);
  },
};
