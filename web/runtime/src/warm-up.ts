// Takes the costs of a first play out of a game's frames.
import { mistake } from "./complaints.js";
import type { Effect } from "./effect.js";
import { setAside } from "./player.js";
import type { Poolable } from "./pool/member.js";
import { playOf, type ParticleSimulator } from "./simulator.js";
import { start, type CompiledModule, type WasmSource } from "./start.js";

/** What to make ready. */
export interface WarmUpOptions {
  /** Where the simulator is. By default it is in the script, or for a lean import beside it. */
  wasm?: WasmSource | undefined;
  /** For each effect, a function that makes a player as the game does, in view. Each is played through, unseen. */
  players?: readonly (() => Poolable)[] | undefined;
  /** Draws one frame of the game, which compiles those players' shaders and uploads their sprites. */
  render?: (() => void) | undefined;
}

/** A script is slow until it has run a few times. */
const PLAYS = 6;
const FRAMES = 4;
/** A longer effect is rehearsed only this far. */
const LONGEST_MS = 2000;

/** A player of each effect, which keeps its shaders and its sprites on the GPU. */
const kept = new Map<Effect, Poolable>();

/** Plays an effect through, calling `draw` at some of its frames. It tells the game of nothing that happens. */
export function rehearse(simulator: ParticleSimulator, draw: () => void): void {
  const play = playOf(simulator);
  const stepMs = Math.min(play.effect.settledMs, LONGEST_MS) / (FRAMES + 1);
  simulator.onComplete = undefined;
  play.events.want([], 0);
  for (let frame = 0; frame < FRAMES; frame++) {
    simulator.step(frame === 0 ? 1000 / 60 : stepMs);
    draw();
  }
}

/**
 * Starts the simulator without holding up the page, and rehearses effects. It resolves to the compiled module, which
 * can be posted to a worker for its own `warmUp({ wasm })`.
 */
export async function warmUp({ wasm, players = [], render }: WarmUpOptions = {}): Promise<CompiledModule> {
  const module = await start(wasm);
  for (const create of players) {
    for (let play = 0; play < PLAYS; play++) {
      const player = typeof create === "function" ? create() : undefined;
      if (!player?.simulator) throw mistake("players", player ?? create, "functions that each return a player");
      const { effect } = playOf(player.simulator);
      rehearse(player.simulator, render ?? ((): unknown => player.simulator.frame()));
      setAside(player);
      kept.get(effect)?.dispose();
      kept.set(effect, player);
    }
  }
  if (players.length > 0) render?.();
  return module;
}
