// How many particles an effect needs room for. Its projection is a true bound, but is far above the peak where links
// may or may not fire, and says nothing of when the room is free again. So the effect is played once, and counted.
import type { Effect } from "../effect.js";
import { Play } from "../play.js";
import { wasm } from "../wasm.js";

const TICK_MS = 1000 / 60;
/** The most particle-ticks to spend on counting, which is some tens of milliseconds. A larger effect is projected. */
const MOST_WORK = 2e6;
/** What a tick costs with no particles, in particles. */
const TICK_WORK = 100;

const known = new WeakMap<Effect, Demand>();

export class Demand {
  /** For each tick, the most that are alive then or later. The last holds for all later ticks. */
  readonly #peaks: number[];

  static of(effect: Effect): Demand {
    let demand = known.get(effect);
    if (!demand) known.set(effect, (demand = new Demand(effect)));
    return demand;
  }

  private constructor(effect: Effect) {
    const { projection, looping, settledMs } = effect;
    const ticks = Math.ceil(settledMs / TICK_MS) + 1;
    // What a game will make of its parameters cannot be counted.
    const isProjected = effect.isDriven || (projection + TICK_WORK) * ticks > MOST_WORK;
    const counts = isProjected ? [projection] : liveCounts(effect, ticks);
    for (let tick = counts.length - 2; tick >= 0; tick--) counts[tick] = Math.max(counts[tick], counts[tick + 1]);
    // Another seed gives other counts, and one that gave no particle at all must not be taken for the rule.
    const withMargin = (count: number): number => Math.min(Math.ceil(count + 2 * Math.sqrt(count)) + 1, projection);
    this.#peaks = (looping ? counts.slice(0, 1) : counts).map(withMargin);
  }

  /** The most particles that a play will have alive from this time on, if it is not thinned. */
  peakFrom(timeMs: number): number {
    return this.#peaks[Math.min(Math.floor(timeMs / TICK_MS), this.#peaks.length - 1)];
  }
}

function liveCounts(effect: Effect, ticks: number): number[] {
  const play = new Play(effect);
  play.cap = effect.projection;
  const counts = Array.from({ length: ticks }, (_, tick) => {
    play.advance(tick * TICK_MS, true);
    return wasm().call.play_live(play.pointer, -1);
  });
  play.handle.release();
  return counts;
}
