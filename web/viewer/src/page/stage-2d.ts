import type { ParticleSystem, Vec3 } from "particle-runtime";
import { ParticleCanvasPlayer } from "particle-runtime/canvas";
import { PanZoom } from "./pan-zoom.js";
import { FILL, OUTLINE, type Player, type Stage, type StageOptions } from "./stage.js";

const NUDGE_PIXELS = 40;

export class Stage2d implements Stage {
  readonly canvas = document.createElement("canvas");
  readonly #context = this.canvas.getContext("2d") as CanvasRenderingContext2D;
  readonly #view = new PanZoom(this.canvas);
  #player: ParticleCanvasPlayer | undefined;

  constructor() {
    this.canvas.title = "Drag to pan, scroll to zoom, double-click to reset";
  }

  get zoom(): number {
    return this.#view.zoom;
  }

  load(system: ParticleSystem, options: StageOptions): Player {
    const player = new ParticleCanvasPlayer(system, this.#context, { ...options, fit: false });
    this.#player?.dispose();
    return (this.#player = player);
  }

  locate([x, y]: Vec3): Vec3 {
    const { width = 0, height = 0 } = this.#player?.simulator.system.field ?? {};
    return [x - width / 2, height / 2 - y, 0];
  }

  fit(): void {
    this.#view.reset();
  }

  zoomBy(factor: number): void {
    this.#view.zoomBy(factor);
  }

  nudge(right: number, down: number): void {
    this.#view.panBy(right * NUDGE_PIXELS, down * NUDGE_PIXELS);
  }

  draw(width: number, height: number, background: string): void {
    if (!this.#player) return;
    const context = this.#context;
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    const { field } = this.#player.simulator.system;
    const { zoom, offset } = this.#view;
    const scale = zoom * FILL * Math.min(width / field.width, height / field.height);
    const centreX = width / 2 + offset.x * devicePixelRatio;
    const centreY = height / 2 + offset.y * devicePixelRatio;
    const outlineWidth = Math.round(field.width * scale);
    const outlineHeight = Math.round(field.height * scale);
    const left = Math.round(centreX - outlineWidth / 2);
    const top = Math.round(centreY - outlineHeight / 2);

    context.reset();
    context.fillStyle = background;
    context.fillRect(0, 0, width, height);
    context.strokeStyle = OUTLINE.color;
    context.globalAlpha = OUTLINE.opacity;
    context.strokeRect(left + 0.5, top + 0.5, outlineWidth - 1, outlineHeight - 1);
    context.globalAlpha = 1;
    context.setTransform(scale, 0, 0, scale, centreX, centreY);
    this.#player.draw();
  }
}
