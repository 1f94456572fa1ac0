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
  /** The time that the simulator was last sent to. */
  #soughtMs = NaN;
  #playing = true;

  constructor() {
    this.#scrub.addEventListener("input", () => this.#pauseAt(this.#scrub.valueAsNumber));
  }

  /** A paused viewer keeps its moment, so that an author can watch one frame change. */
  load(simulator: ParticleSimulator): void {
    const timeMs = this.#timeMs;
    this.#simulator = simulator;
    this.#lengthMs = lengthOf(simulator);
    this.#clockMs = this.#playing ? 0 : Math.min(timeMs, this.#lengthMs);
    this.#soughtMs = NaN;
    this.#scrub.max = String(this.#lengthMs);
  }

  clear(): void {
    this.#simulator = undefined;
    this.#scrub.valueAsNumber = 0;
    for (const id of ["frame", "time"]) setText(byId(id), "");
    this.replay();
  }

  /** After a change of parameter, a paused effect shows its moment as if that had held from the start. */
  refresh(): void {
    if (!this.#playing) this.#simulator?.reset();
    this.#soughtMs = NaN;
  }

  toggle(): void {
    this.#setPlaying(!this.#playing);
  }

  replay(): void {
    this.#clockMs = 0;
    this.#setPlaying(true);
  }

  /** Pauses on the nearest of the preview's frames, and then moves by some. A loop's last leads to its first. */
  stepFrames(frames: number): void {
    if (!this.#simulator) return;
    const count = this.#lastFrame + 1;
    const wanted = this.#frame + frames;
    const frame = this.#simulator.system.loop ? (wanted + count) % count : Math.min(wanted, this.#lastFrame);
    this.#pauseAt(frame * this.#frameMs);
  }

  /** Returns whether the effect moved. */
  tick(elapsedMs: number): boolean {
    const simulator = this.#simulator;
    if (!simulator) return false;
    if (this.#playing) this.#clockMs += elapsedMs * Number(this.#speed.value);
    if (!simulator.system.loop && this.#clockMs > this.#lengthMs + REST_MS) this.#clockMs = 0;
    if (this.#clockMs === this.#soughtMs) return false;
    simulator.seek(this.#clockMs);
    this.#soughtMs = this.#clockMs;
    this.#scrub.valueAsNumber = this.#timeMs;
    this.#scrub.ariaValueText = `Frame ${this.#frame}`;
    // Figure spaces keep the label's width, and so the timeline's, from changing as the number grows.
    const frame = String(this.#frame).padStart(String(this.#lastFrame).length, "\u2007");
    setText(byId("frame"), `Frame ${frame} / ${this.#lastFrame}`);
    setText(byId("time"), `${(this.#timeMs / 1000).toFixed(2)} / ${(this.#lengthMs / 1000).toFixed(2)} s`);
    return true;
  }

  get #frameMs(): number {
    return 1000 / (this.#simulator?.system.fps ?? 1);
  }

  /** Frames are numbered as for `render --frame`, so a loop leaves out the one that repeats its first. */
  get #lastFrame(): number {
    const steps = Math.round((this.#lengthMs * (this.#simulator?.system.fps ?? 1)) / 1000);
    return this.#simulator?.system.loop ? Math.max(steps - 1, 0) : steps;
  }

  get #frame(): number {
    return Math.min(Math.round(this.#timeMs / this.#frameMs), this.#lastFrame);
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
