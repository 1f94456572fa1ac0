import type { DrawList } from "../draw-list.js";
import type { FrameView } from "../frame.js";
import { writePoint, type Placement } from "../placement.js";
import { Player, type PlayerOptions } from "../player.js";
import type { ParticleSystem } from "../system.js";
import { drawDiscs } from "./discs.js";
import { canPaint, paint, type Style } from "./layer.js";

/** How to play an effect on a 2D canvas. */
export interface ParticleCanvasPlayerOptions extends PlayerOptions {
  /** The radius of a particle of size 1, in field units. By default, 2% of the field's largest extent. */
  pixelRadius?: number | undefined;
  /** How emitters that declare no blend combine with the canvas. By default `"lighter"`. */
  composite?: GlobalCompositeOperation | undefined;
  /** Fits the field to the canvas. True by default, unless there is a `placement`. */
  fit?: boolean | undefined;
  /** Clears the canvas before each drawing. True by default if the field is fitted. */
  clear?: boolean | undefined;
  /** Paints at 1/2, 1/3 or less of the canvas's resolution, for speed. At 0.5, it fills a quarter of the pixels. */
  resolution?: number | undefined;
}

const IDENTITY = { a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 };
const BRIGHTENING: readonly string[] = ["lighter", "screen", "lighten", "color-dodge"];

const position = new Float64Array(3);
const quaternion = new Float64Array(4);
const mirrored: Record<keyof Placement, unknown> = { position, rotation: 0, scale: 1, anchor: undefined };

/** A placement on the canvas, where y runs down and angles run clockwise, as one in the effect's space. */
function mirror(placement: Placement): Placement {
  const { rotation } = placement;
  if (placement.position) writePoint(placement.position, position, 0);
  position[1] *= -1;
  if (typeof rotation === "object") {
    writePoint(rotation, quaternion, 0);
    quaternion[1] *= -1;
    quaternion[3] = -("w" in rotation ? rotation.w : rotation[3]);
  }
  mirrored.position = placement.position && position;
  mirrored.rotation = typeof rotation === "number" ? -rotation : rotation && quaternion;
  mirrored.scale = placement.scale;
  mirrored.anchor = placement.anchor;
  return mirrored as Placement;
}

/**
 * Plays an effect on a 2D canvas. It respects the context's transform, and leaves its state as found.
 *
 * Fitted, it also draws when it is constructed, reset or sought. Placed, its position is in the context's units and
 * its rotation is clockwise, as for `translate` and `rotate`, and it draws only in `update` and `draw`.
 */
export class ParticleCanvasPlayer extends Player {
  visible = true;
  readonly #context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;
  readonly #style: Style;
  readonly #view: FrameView;
  readonly #clear: boolean | undefined;
  /** From the effect's space to the canvas's pixels, as for `setTransform`. */
  readonly #matrix = new Float64Array(6);
  #fit: boolean;
  /** The canvas's pixels to each that was painted last time. Particles smaller than that fade, or they would flicker. */
  #step: number;

  constructor(
    system: ParticleSystem,
    context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D,
    options: ParticleCanvasPlayerOptions = {},
  ) {
    const { placement, composite = "lighter", fit = true, resolution = 1 } = options;
    super(system, { ...options, placement: fit && !placement ? undefined : mirror(placement ?? {}) });
    const brightens = BRIGHTENING.includes(composite);
    this.#context = context;
    this.#view = { unitRadius: options.pixelRadius, blend: brightens ? "additive" : "alpha" };
    this.#step = resolution < 1 ? Math.round(1 / Math.max(resolution, 1 / 16)) : 1;
    this.#style = {
      sprites: this.simulator.sprites(options.sprites),
      coverWith: brightens ? "source-over" : composite,
      lightWith: brightens ? composite : "lighter",
      leastStep: this.#step,
    };
    this.#clear = options.clear;
    this.#fit = fit && !placement;
    if (this.#fit) this.draw();
  }

  /** Moves time on, and draws. To do one without the other, call `simulator.step` or `draw`. */
  override update(dtSeconds: number): void {
    super.update(dtSeconds);
    this.draw();
  }

  override seek(timeMs: number): void {
    super.seek(timeMs);
    if (this.#fit) this.draw();
  }

  override reset(seed?: number): void {
    super.reset(seed);
    if (this.#fit) this.draw();
  }

  /** Moves the effect, which is then no longer fitted to the canvas. */
  override place(placement: Placement): void {
    if (this.#fit) return this.teleport(placement);
    super.place(mirror(placement));
  }

  override teleport(placement: Placement): void {
    this.#fit = false;
    super.teleport(mirror(placement));
  }

  /** Draws the effect as it is now. Nothing that is off the canvas is drawn. */
  draw(): void {
    const context = this.#context;
    const painted = canPaint(context);
    this.#locate(painted ? context.getTransform() : undefined);
    context.save();
    if (painted) context.setTransform(1, 0, 0, 1, 0, 0);
    if (this.#clear ?? this.#fit) context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    if (this.visible) {
      const matrix = this.#matrix;
      this.#view.pixelsPerUnit = Math.sqrt(Math.abs(matrix[0] * matrix[3] - matrix[1] * matrix[2])) / this.#step;
      this.#view.tint = this.tint;
      this.#view.hidden = this.hidden;
      const list = this.simulator.frame(this.#view) as DrawList;
      if (painted) this.#step = paint(context, list, matrix, this.#style);
      else drawDiscs(context, list, matrix, this.#style);
    }
    context.restore();
  }

  #locate(transform: DOMMatrix | undefined): void {
    const matrix = this.#matrix;
    let scale = 1;
    let x = 0;
    let y = 0;
    if (this.#fit) {
      const { width, height } = this.#context.canvas;
      const { field } = this.simulator.system;
      scale = Math.min(width / field.width, height / field.height);
      x = (width - field.width * scale) / 2;
      y = (height + field.height * scale) / 2;
    }
    const { a, b, c, d, e, f } = transform ?? IDENTITY;
    matrix[0] = a * scale;
    matrix[1] = b * scale;
    matrix[2] = -c * scale;
    matrix[3] = -d * scale;
    matrix[4] = a * x + c * y + e;
    matrix[5] = b * x + d * y + f;
  }
}
