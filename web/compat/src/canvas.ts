import type { Frame, FrameView, ParticleSystem as RuntimeSystem } from "particle-runtime";
import { ParticleCanvasPlayer as RuntimePlayer, type ParticleCanvasPlayerOptions } from "particle-runtime/canvas";
import { clearCanvas, withSaveAndRestore, type Context } from "./context.js";
import { Stretch } from "./stretch.js";
import type { ParticleSystem } from "./system.js";

export type { ParticleCanvasPlayerOptions };

/**
 * Plays an effect on a 2D canvas. The field is stretched over the whole canvas, each axis by its own factor, and radii
 * scale by the mean of the two.
 */
export class ParticleCanvasPlayer extends RuntimePlayer {
  readonly #context: Context;
  #fillsCanvas: boolean;

  constructor(system: ParticleSystem, context: Context, options: ParticleCanvasPlayerOptions = {}) {
    const complete = withSaveAndRestore(context);
    super(system as RuntimeSystem, complete, options);
    this.#context = complete;
    this.#fillsCanvas = (options.fit ?? true) === true && !options.placement;
    if (this.#fillsCanvas) this.draw();
  }

  override draw(): void {
    // The base constructor draws too, before this class has its fields.
    if (!(#context in this)) return;
    const { simulator } = this;
    const stretch = this.#fillsCanvas && Stretch.over(this.#context.canvas, simulator.system.field);
    if (!stretch) return super.draw();

    // The base class paints the draw list that it gets from the simulator, so for this drawing it gets a stretched one.
    const { frame } = simulator;
    simulator.frame = (view: FrameView = {}): Frame => {
      const list = frame.call(simulator, { ...view, pixelsPerUnit: (view.pixelsPerUnit ?? 0) * stretch.mean });
      stretch.apply(list);
      return list;
    };
    try {
      super.draw();
    } finally {
      simulator.frame = frame;
    }
  }

  /** Moves the effect, which then no longer fills the canvas. */
  override teleport(placement: Parameters<RuntimePlayer["teleport"]>[0]): void {
    super.teleport(placement);
    this.#fillsCanvas = false;
  }

  /** Frees its memory, and clears the canvas. */
  override dispose(): void {
    super.dispose();
    clearCanvas(this.#context);
  }
}
