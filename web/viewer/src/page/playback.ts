// The clock, and the controls for it.
import type { ParticleSimulator } from "particle-runtime";
import { byId, setText } from "./dom.js";

/** The rest after a one-shot, before it plays again. */
const REST_MS = 500;

/** A loop's cycle, or a one-shot until its last particle has died. */
function lengthOf(simulator: ParticleSimulator): number {
  const { loop, durationMs } = simulator.system;
  if (loop) return durationMs;
  let endMs = durationMs;
  for (simulator.seek(endMs); !simulator.isFinished; simulator.seek(endMs)) endMs += 50 * Math.ceil(endMs / 2000);
  return endMs;
}

export class Playback {
  readonly #scrub = byId<HTMLInputElement>("scrub");
  readonly #speed = byId<HTMLSelectElement>("speed");
  #simulator: ParticleSimulator | undefined;
  #lengthMs = 0;
  /** It runs on through a loop's cycles, and through a one-shot's rest. */
  #clockMs = 0;
  #playing = true;

  constructor() {
    byId("play").addEventListener("click", () => this.toggle());
    byId("replay").addEventListener("click", () => this.replay());
    this.#scrub.addEventListener("input", () => this.#pauseAt(this.#scrub.valueAsNumber));
  }

  /** A paused viewer keeps its moment, so that an author can watch one frame change. */
  load(simulator: ParticleSimulator): void {
    const timeMs = this.#timeMs;
    this.#simulator = simulator;
    this.#lengthMs = lengthOf(simulator);
    this.#clockMs = this.#playing ? 0 : Math.min(timeMs, this.#lengthMs);
    this.#scrub.max = String(this.#lengthMs);
  }

  toggle(): void {
    this.#setPlaying(!this.#playing);
  }

  replay(): void {
    this.#clockMs = 0;
    this.#setPlaying(true);
  }

  /** Pauses on the nearest of the preview's frames, and then moves by some. */
  stepFrames(frames: number): void {
    const frameMs = 1000 / (this.#simulator?.system.fps ?? 1);
    this.#pauseAt((Math.round(this.#timeMs / frameMs) + frames) * frameMs);
  }

  /** Returns whether the effect moved. */
  tick(elapsedMs: number): boolean {
    const simulator = this.#simulator;
    if (!simulator) return false;
    if (this.#playing) this.#clockMs += elapsedMs * Number(this.#speed.value);
    if (!simulator.system.loop && this.#clockMs > this.#lengthMs + REST_MS) this.#clockMs = 0;
    const moved = simulator.clockMs !== this.#clockMs;
    simulator.seek(this.#clockMs);
    this.#scrub.valueAsNumber = this.#timeMs;
    setText(byId("time"), `${(this.#timeMs / 1000).toFixed(2)} / ${(this.#lengthMs / 1000).toFixed(2)} s`);
    return moved;
  }

  get #timeMs(): number {
    const wraps = this.#simulator?.system.loop && this.#clockMs > this.#lengthMs;
    return wraps ? this.#clockMs % this.#lengthMs : Math.min(this.#clockMs, this.#lengthMs);
  }

  #pauseAt(timeMs: number): void {
    this.#clockMs = Math.min(Math.max(timeMs, 0), this.#lengthMs);
    this.#setPlaying(false);
  }

  #setPlaying(playing: boolean): void {
    this.#playing = playing;
    document.body.classList.toggle("paused", !playing);
    byId("play").ariaLabel = playing ? "Pause" : "Play";
  }
}
