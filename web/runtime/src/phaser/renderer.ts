// Draws tables in Phaser's WebGL context, between its own batches.
import * as Phaser from "phaser";
import { warnOnce } from "../complaints.js";
import type { FlatBatch } from "../flat/batch.js";
import { GlPainter } from "../flat/gl-painter.js";
import { Variant } from "../flat/shader.js";
import type { Atlas } from "../gpu/atlas.js";

export type Renderer = Phaser.Renderer.WebGL.WebGLRenderer;
export type DrawingContext = Phaser.Renderer.WebGL.DrawingContext;

const painters = new WeakMap<Renderer, GlPainter>();
const toClip = { a: 0, b: 0, c: 0, d: 0, tx: -1, ty: 1 };

export function warnOfRenderer(): void {
  warnOnce('effects need Phaser to use WebGL with float textures; without that, use "particle-runtime/canvas"');
}

/** Undefined while the context is lost, or if it cannot draw effects. */
function painterOf(renderer: Renderer): GlPainter | undefined {
  if (renderer.contextLost) return undefined;
  let painter = painters.get(renderer);
  if (!painter || painter.isLost)
    painters.set(renderer, (painter = new GlPainter(renderer.gl as WebGL2RenderingContext)));
  if (painter.isSupported) return painter;
  warnOfRenderer();
  return undefined;
}

/** Phaser's own way to lend its context, and to take it back. */
function runNode(renderer: Renderer, name: "YieldContext" | "RebindContext", context: DrawingContext): void {
  (renderer.renderNodes.getNode(name) as Phaser.Renderer.WebGL.RenderNodes.YieldContext).run(context);
}

/** Compiles the shaders and uploads an atlas, before an effect needs them. */
export function prepare(renderer: Phaser.Game["renderer"] | null, atlas: Atlas): void {
  if (!(renderer instanceof Phaser.Renderer.WebGL.WebGLRenderer)) return;
  const painter = painterOf(renderer);
  if (!painter) return;
  runNode(renderer, "YieldContext", renderer.baseDrawingContext);
  painter.bindAtlas(atlas);
  painter.use(0);
  painter.use(Variant.shaded);
  runNode(renderer, "RebindContext", renderer.baseDrawingContext);
}

/** Draws what has been added to a batch. */
export function flush(batch: FlatBatch, renderer: Renderer, context: DrawingContext): void {
  const { target, summary } = batch;
  toClip.a = 2 / context.width;
  toClip.d = -2 / context.height;
  target.set(toClip, context.width, context.height);
  const painter = batch.build() ? painterOf(renderer) : undefined;
  if (!painter) return;
  const { gl } = renderer;
  runNode(renderer, "YieldContext", context);
  context.beginDraw();
  painter.bindAtlas(batch.atlas as Atlas);
  painter.bindTable(summary.rows, summary.quads);
  painter.draw(batch.variant, target, 0, summary.quads);
  const isOpaque = context.useCanvas && !renderer.game.config.transparent;
  if (summary.addsLight && !isOpaque) {
    gl.blendEquation(gl.FUNC_ADD);
    gl.blendFuncSeparate(gl.ZERO, gl.ONE, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    painter.draw(batch.variant | Variant.lightAlpha, target, 0, summary.quads);
  }
  runNode(renderer, "RebindContext", context);
}
