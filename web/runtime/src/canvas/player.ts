import { mistake, warnOnce } from "../complaints.js";
import type { DrawList } from "../draw-list.js";
import type { Followed, FollowOptions } from "../drive/follow.js";
import type { FrameView } from "../frame.js";
import { Assets } from "../gpu/assets.js";
import { mirrored, type PlacementInput } from "../placement.js";
import { mount, Player, type PlayerOptions } from "../player.js";
import type { SpritePixels } from "../sprites.js";
import type { SystemInput } from "../system-input.js";
import { drawDiscs } from "./discs.js";
import { GpuPainter } from "./gpu.js";
import type { Context, Style } from "./passes.js";
import { SoftwarePainter } from "./software.js";

/** A rectangle in the context's units. */
export interface FitArea {
  readonly x?: number;
  readonly y?: number;
  readonly width: number;
  readonly height: number;
}

/** How to play an effect on a 2D canvas. */
export interface ParticleCanvasPlayerOptions extends PlayerOptions {
  /** The radius of a particle of size 1, in field units. By default, 2% of the field's largest extent. */
  pixelRadius?: number | undefined;
  /** How emitters that declare no blend combine with the canvas. By default `"lighter"`. */
  composite?: GlobalCompositeOperation | undefined;
  /**
   * What to fit the field to. True, the default unless there is a `placement`, is the canvas's size under the context's
   * transform. `"canvas"` is the canvas itself, whatever the transform. A rectangle is read at each drawing.
   */
  fit?: boolean | "canvas" | FitArea | undefined;
  /** Clears the canvas before each drawing. True by default if the field is fitted. */
  clear?: boolean | undefined;
  /** Paints at 1/2, 1/3 or less of the canvas's resolution, for speed. At 0.5, it fills a quarter of the pixels. */
  resolution?: number | undefined;
  /**
   * What fills the pixels, by default `"software"`. `"gpu"` falls back on that wherever there is no WebGL 2, and
   * `"auto"` also where the browser only emulates a GPU.
   */
  fill?: "software" | "gpu" | "auto" | undefined;
}

const IDENTITY = { a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 };
const FILLS: readonly unknown[] = ["software", "gpu", "auto"];
const BRIGHTENING: readonly string[] = ["lighter", "screen", "lighten", "color-dodge"];

/** Scratch: the scale, x and y that lead from the effect's space to the context's units. */
const fitting = new Float64Array(3);

/** False for the stand-ins for a context that games use in Node. */
function canPaint(context: Context): boolean {
  // By name, since a context from another window is no instance of this one's class.
  const kind = (context as { [Symbol.toStringTag]?: string })[Symbol.toStringTag];
  const real = kind === "CanvasRenderingContext2D" || kind === "OffscreenCanvasRenderingContext2D";
  return real && typeof OffscreenCanvas === "function";
}

/** What the options ask to fit to, or false for a placed effect. */
function fitOf({ fit, placement }: ParticleCanvasPlayerOptions): boolean | "canvas" | FitArea {
  if (placement && fit) warnOnce('"fit" does nothing beside a "placement"; leave one of them out');
  if (placement) return false;
  const isArea = typeof fit === "object" && fit !== null;
  if (isArea ? !Number.isFinite(fit.width + fit.height) : typeof fit === "string" && fit !== "canvas") {
    throw mistake("fit", fit, 'true, false, "canvas" or { x, y, width, height }');
  }
  return fit === undefined ? true : fit;
}

/**
 * Plays an effect on a 2D canvas. It respects the context's transform, and leaves its state as found.
 *
 * Fitted, it also draws when it is constructed, reset or sought. Placed, its position is in the context's units and
 * its rotation is clockwise, as for `translate` and `rotate`, and it draws only in `update` and `draw`.
 */
export class ParticleCanvasPlayer extends Player {
  visible = true;
  readonly #context: Context;
  readonly #sprites: readonly (SpritePixels | null)[];
  readonly #fill: "software" | "gpu" | "auto";
  /** Its sprites' places on the GPU, once it has drawn there. */
  #assets: Assets | undefined;
  readonly #style: Style;
  readonly #view: FrameView;
  readonly #clear: boolean | undefined;
  /** From the effect's space to the canvas's pixels, as for `setTransform`. */
  readonly #matrix = new Float64Array(6);
  #fit: boolean | "canvas" | FitArea;
  /** The canvas's pixels to each that was painted last time. Particles smaller than that fade, or they would flicker. */
  #step: number;

  constructor(
    system: SystemInput,
    context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D,
    options: ParticleCanvasPlayerOptions = {},
  ) {
    const { placement, composite = "lighter", resolution = 1, fill = "software" } = options;
    if (!FILLS.includes(fill)) throw mistake("fill", fill, '"software", "gpu" or "auto"');
    const fit = fitOf(options);
    super(system, { ...options, placement: fit ? undefined : mirrored(placement ?? {}) });
    const brightens = BRIGHTENING.includes(composite);
    this.#context = context;
    this.#view = { unitRadius: options.pixelRadius, blend: brightens ? "additive" : "alpha" };
    this.#step = resolution < 1 ? Math.round(1 / Math.max(resolution, 1 / 16)) : 1;
    this.#sprites = this.simulator.sprites(options.sprites);
    this.#fill = fill;
    this.#style = {
      coverWith: brightens ? "source-over" : composite,
      lightWith: brightens ? composite : "lighter",
      leastStep: this.#step,
    };
    this.#clear = options.clear;
    this.#fit = fit;
    mount(this, { isFlat: true, moves: false, writeMount: (into) => this.#writeMount(into) }, options);
    if (this.#fit) this.draw();
  }

  /** What would fill its pixels now. */
  get fill(): "software" | "gpu" {
    return canPaint(this.#context) && this.#gpuPainter() ? "gpu" : "software";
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
  override place(placement: PlacementInput, overMs?: number): void {
    if (this.#fit) return this.teleport(placement);
    super.place(placement, overMs);
  }

  override teleport(placement?: PlacementInput): void {
    super.teleport(placement);
    if (placement !== undefined) this.#fit = false;
  }

  /** The object's position is in the context's units, and its rotation is clockwise. */
  override follow(object: Followed | null, options?: FollowOptions): void {
    super.follow(object, options);
    if (object) this.#fit = false;
  }

  /** Draws the effect as it is now. Nothing that is off the canvas is drawn. */
  draw(): void {
    const context = this.#context;
    const painted = canPaint(context);
    this.#locate(painted && this.#fit !== "canvas" ? context.getTransform() : undefined);
    context.save();
    if (painted) context.setTransform(1, 0, 0, 1, 0, 0);
    if (this.#clear ?? this.#fit) context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    if (this.visible) {
      const matrix = this.#matrix;
      this.#view.pixelsPerUnit = Math.sqrt(Math.abs(matrix[0] * matrix[3] - matrix[1] * matrix[2])) / this.#step;
      this.#view.tint = this.tint;
      this.#view.hidden = this.hidden;
      const list = this.simulator.frame(this.#view) as DrawList;
      if (painted) this.#step = this.#paint(list);
      else drawDiscs(context, list, matrix, this.#style);
    }
    context.restore();
  }

  override dispose(): void {
    super.dispose();
    this.#assets?.release();
    this.#assets = undefined;
  }

  #gpuPainter(): GpuPainter | undefined {
    return this.#fill === "software" ? undefined : GpuPainter.shared(this.#fill === "gpu");
  }

  /** Returns the most of the canvas's pixels that a painted one spanned. */
  #paint(list: DrawList): number {
    const style = this.#style;
    if (list.quadCount === 0) return style.leastStep;
    const gpu = this.#gpuPainter();
    if (!gpu) return SoftwarePainter.shared.paint(this.#context, list, this.#matrix, style, this.#sprites);
    return gpu.paint(this.#context, list, this.#matrix, style, (this.#assets ??= new Assets(this.#sprites)));
  }

  #writeFitting(): void {
    fitting.fill(0)[0] = 1;
    if (!this.#fit) return;
    const area = typeof this.#fit === "object" ? this.#fit : undefined;
    const { width, height } = area ?? this.#context.canvas;
    const { field } = this.simulator.system;
    const scale = Math.min(width / field.width, height / field.height);
    fitting[0] = scale;
    fitting[1] = (area?.x ?? 0) + (width - field.width * scale) / 2;
    fitting[2] = (area?.y ?? 0) + (height + field.height * scale) / 2;
  }

  #writeMount(into: Float64Array): void {
    this.#writeFitting();
    into.fill(0);
    into[0] = into[8] = fitting[0];
    into[4] = -fitting[0];
    into[9] = fitting[1];
    into[10] = fitting[2];
  }

  #locate(transform: DOMMatrix | undefined): void {
    this.#writeFitting();
    const matrix = this.#matrix;
    const scale = fitting[0];
    const x = fitting[1];
    const y = fitting[2];
    const { a, b, c, d, e, f } = transform ?? IDENTITY;
    matrix[0] = a * scale;
    matrix[1] = b * scale;
    matrix[2] = -c * scale;
    matrix[3] = -d * scale;
    matrix[4] = a * x + c * y + e;
    matrix[5] = b * x + d * y + f;
  }
}
