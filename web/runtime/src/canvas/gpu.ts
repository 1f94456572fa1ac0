// Fills a canvas player's quads on the GPU, in one WebGL context that all players share.
import { Batch, BATCH_FLOATS, type DrawList } from "../draw-list.js";
import { Target } from "../flat/batch.js";
import { GlPainter, link, newTexture } from "../flat/gl-painter.js";
import { Variant } from "../flat/shader.js";
import type { Assets } from "../gpu/assets.js";
import { addPlay, beginFlat, finish, IDENTITY, Summary } from "../gpu/table.js";
import { Passes, type Context, type Style } from "./passes.js";
import splitFragment from "./split.frag.glsl";
import splitVertex from "./split.vert.glsl";

/** The longest side that is painted, which leaves room for two images on a canvas that any GPU can have. */
const LONGEST_SIDE = 4096;
/** The drawings for which the canvas must be far too large before it is cut down. */
const PATIENCE = 600;
const EMULATORS = /SwiftShader|llvmpipe|softpipe|Basic Render/i;

const passes = new Passes();
const summary = new Summary();
const target = new Target();
const toClip = { a: 0, b: 0, c: 0, d: 0, tx: 0, ty: 0 };
/** The part of the canvas that is painted: its left and top, and its width and height in painted pixels. */
const area = new Int32Array(4);

/** Null if there is no WebGL 2. */
let context: WebGL2RenderingContext | null | undefined;
let isEmulated = false;
let shared: GpuPainter | undefined;

function driverOf(gl: WebGL2RenderingContext): string {
  const name = String(gl.getParameter(gl.RENDERER));
  // Chromium and Safari give the real one only through this, which Firefox warns of.
  const unmasked = name.startsWith("WebKit") && gl.getExtension("WEBGL_debug_renderer_info");
  return unmasked ? String(gl.getParameter(unmasked.UNMASKED_RENDERER_WEBGL)) : name;
}

function sharedContext(mayBeEmulated: boolean): WebGL2RenderingContext | null {
  if (context === undefined) {
    const canvas = new OffscreenCanvas(1, 1);
    // This asks for the context back.
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    context = canvas.getContext("webgl2", { antialias: false, depth: false });
    isEmulated = context !== null && EMULATORS.test(driverOf(context));
  }
  return isEmulated && !mayBeEmulated ? null : context;
}

/** Finds `area`, and returns the canvas's pixels to each painted one. It is 0 if nothing is on the canvas. */
function locate({ canvas }: Context, bounds: Float64Array, matrix: Float64Array, leastStep: number): number {
  for (let axis = 0; axis < 2; axis++) {
    const byX = matrix[axis];
    const byY = matrix[2 + axis];
    const centre = (byX * (bounds[0] + bounds[3]) + byY * (bounds[1] + bounds[4])) / 2 + matrix[4 + axis];
    const reach = (Math.abs(byX) * (bounds[3] - bounds[0]) + Math.abs(byY) * (bounds[4] - bounds[1])) / 2;
    const low = Math.max(Math.floor(centre - reach), 0);
    const high = Math.min(Math.ceil(centre + reach), axis === 0 ? canvas.width : canvas.height);
    if (!(high > low)) return 0;
    area[axis] = low;
    area[2 + axis] = high - low;
  }
  const step = Math.max(leastStep, Math.ceil(Math.max(area[2], area[3]) / (LONGEST_SIDE - 4)));
  // A stretched image needs a border, or its edge would be hard.
  const border = step > 1 ? 1 : 0;
  for (let axis = 0; axis < 2; axis++) {
    const low = Math.floor(area[axis] / step) - border;
    area[2 + axis] = Math.ceil((area[axis] + area[2 + axis]) / step) + border - low;
    area[axis] = low * step;
  }
  return step;
}

/** Points `target` at `area`, with its top in the texture's first row. */
function aim(matrix: Float64Array, step: number): void {
  const across = 2 / (area[2] * step);
  const down = 2 / (area[3] * step);
  // A target takes a matrix whose y runs down, and the effect's runs up.
  toClip.a = matrix[0] * across;
  toClip.b = matrix[1] * down;
  toClip.c = -matrix[2] * across;
  toClip.d = -matrix[3] * down;
  toClip.tx = (matrix[4] - area[0]) * across - 1;
  toClip.ty = (matrix[5] - area[1]) * down - 1;
  target.set(toClip, area[2], area[3]);
}

function firstQuad({ batches, batchCount, quadCount }: DrawList, batch: number): number {
  return batch < batchCount ? batches[batch * BATCH_FLOATS + Batch.first] : quadCount;
}

export class GpuPainter {
  readonly #gl: WebGL2RenderingContext;
  readonly #painter: GlPainter;
  readonly #split: WebGLProgram;
  readonly #splitSizes: WebGLUniformLocation | null;
  readonly #framebuffer: WebGLFramebuffer;
  readonly #texture: WebGLTexture;
  /** Of the texture. The canvas has room for two such images, side by side. */
  #width = 0;
  #height = 0;
  #roomyDrawings = 0;

  /** The one that all players use. Undefined if there is no WebGL 2, or while its context is lost. */
  static shared(mayBeEmulated: boolean): GpuPainter | undefined {
    const gl = sharedContext(mayBeEmulated);
    if (!gl || gl.isContextLost()) return undefined;
    if (!shared || shared.#painter.isLost) shared = new GpuPainter(gl);
    return shared;
  }

  private constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#painter = new GlPainter(gl);
    this.#split = link(gl, {
      vertex: `#version 300 es\n${splitVertex}`,
      fragment: `#version 300 es\n${splitFragment}`,
    });
    this.#splitSizes = gl.getUniformLocation(this.#split, "sizes");
    this.#framebuffer = gl.createFramebuffer();
    gl.useProgram(this.#split);
    gl.uniform1i(gl.getUniformLocation(this.#split, "painted"), 2);
    gl.activeTexture(gl.TEXTURE2);
    this.#texture = newTexture(gl, gl.NEAREST);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /** `matrix` leads to the canvas's pixels. Returns the number of those that a painted pixel spanned. */
  paint(onto: Context, list: DrawList, matrix: Float64Array, style: Style, assets: Assets): number {
    const step = locate(onto, list.bounds, matrix, style.leastStep);
    if (step === 0) return style.leastStep;
    const gl = this.#gl;
    const { effect } = list.play;
    aim(matrix, step);
    this.#makeRoom(area[2], area[3]);
    beginFlat(effect.dimensions === 3);
    addPlay(list.play, assets, IDENTITY, true);
    finish(summary);
    this.#painter.bindAtlas(assets.atlas);
    this.#painter.bindTable(summary.rows, summary.quads);
    onto.imageSmoothingEnabled = step > 1;
    for (passes.rewind(); passes.next(list);) {
      const first = firstQuad(list, passes.first);
      const end = Math.min(firstQuad(list, passes.end), summary.quads);
      gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
      gl.viewport(0, 0, area[2], area[3]);
      gl.scissor(0, 0, area[2], area[3]);
      gl.enable(gl.SCISSOR_TEST);
      gl.clear(gl.COLOR_BUFFER_BIT);
      gl.disable(gl.SCISSOR_TEST);
      gl.enable(gl.BLEND);
      this.#painter.draw(effect.materials ? Variant.shaded : 0, target, first, Math.max(end - first, 0));
      this.#lay(onto, style, step);
    }
    return step;
  }

  #lay(onto: Context, { coverWith, lightWith }: Style, step: number): void {
    const gl = this.#gl;
    const width = area[2];
    const height = area[3];
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, this.#height - height, 2 * width, height);
    gl.disable(gl.BLEND);
    gl.useProgram(this.#split);
    gl.uniform2i(this.#splitSizes, width, this.#height);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    const images = (gl.canvas as OffscreenCanvas).transferToImageBitmap();
    for (let image = passes.covers ? 0 : 1; image < (passes.addsLight ? 2 : 1); image++) {
      onto.globalCompositeOperation = image === 0 ? coverWith : lightWith;
      onto.drawImage(images, image * width, 0, width, height, area[0], area[1], width * step, height * step);
    }
    images.close();
  }

  #makeRoom(width: number, height: number): void {
    this.#roomyDrawings = width * height * 8 < this.#width * this.#height ? this.#roomyDrawings + 1 : 0;
    if (this.#roomyDrawings > PATIENCE) this.#width = this.#height = 0;
    if (width <= this.#width && height <= this.#height) return;
    const gl = this.#gl;
    this.#width = Math.max(this.#width, Math.ceil(width / 128) * 128);
    this.#height = Math.max(this.#height, Math.ceil(height / 128) * 128);
    gl.canvas.width = 2 * this.#width;
    gl.canvas.height = this.#height;
    gl.activeTexture(gl.TEXTURE2);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, this.#width, this.#height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.#texture, 0);
  }
}
