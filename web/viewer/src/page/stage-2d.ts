import type { ParticleSystem } from "particle-runtime";
import { ParticleCanvasPlayer } from "particle-runtime/canvas";
import { FILL, OUTLINE, type Player, type Stage, type StageOptions } from "./stage.js";

export class Stage2d implements Stage {
  readonly canvas = document.createElement("canvas");
  readonly #context = this.canvas.getContext("2d") as CanvasRenderingContext2D;
  #player: ParticleCanvasPlayer | undefined;

  load(system: ParticleSystem, options: StageOptions): Player {
    const player = new ParticleCanvasPlayer(system, this.#context, { ...options, fit: false });
    this.#player?.dispose();
    return (this.#player = player);
  }

  draw(width: number, height: number, background: string): void {
    if (!this.#player) return;
    const context = this.#context;
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    const { field } = this.#player.simulator.system;
    const scale = FILL * Math.min(width / field.width, height / field.height);
    const [left, top] = [width - field.width * scale, height - field.height * scale].map((gap) => Math.round(gap / 2));

    context.reset();
    context.fillStyle = background;
    context.fillRect(0, 0, width, height);
    context.strokeStyle = OUTLINE.color;
    context.globalAlpha = OUTLINE.opacity;
    context.strokeRect(left + 0.5, top + 0.5, width - 2 * left - 1, height - 2 * top - 1);
    context.globalAlpha = 1;
    context.setTransform(scale, 0, 0, scale, width / 2, height / 2);
    this.#player.draw();
  }
}
