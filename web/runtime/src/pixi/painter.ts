// Draws tables with a PixiJS renderer's own resources, so that it restores them after a lost context.
import {
  BufferImageSource,
  Geometry,
  RendererType,
  Shader,
  State,
  TextureStyle,
  UniformGroup,
  type BLEND_MODES,
  type Renderer,
  type ShaderWithResources,
  type WebGLRenderer,
} from "pixi.js";
import { warnOnce } from "../complaints.js";
import type { FlatBatch } from "../flat/batch.js";
import { Variant, vertexNumbers } from "../flat/shader.js";
import { AtlasTextures, type Atlas } from "../gpu/atlas.js";
import { TABLE_WIDTH, TableHeight, tableRows } from "../gpu/table.js";
import { programsOf } from "./programs.js";

const painters = new WeakMap<Renderer, PixiPainter | undefined>();
const state = State.for2d();
const SMOOTH = new TextureStyle({ scaleMode: "linear" });
const UNALTERED = { alphaMode: "no-premultiply-alpha", autoGarbageCollect: true, autoGenerateMipmaps: false } as const;

// Unloaded and not destroyed, since a shader that last drew with one still refers to it.
const atlases = new AtlasTextures(
  ({ data, width, height }) =>
    new BufferImageSource({ ...UNALTERED, resource: data, width, height, format: "rgba8unorm", scaleMode: "linear" }),
  (source) => source.unload(),
);

/** What one draw of a frame uses. WebGPU runs a frame's draws only at its end, so they can share none of it. */
class Drawing {
  readonly #height = new TableHeight();
  readonly #uniforms = new UniformGroup({
    projection: { value: new Float32Array(16), type: "mat4x4<f32>" },
    sizes: { value: new Float32Array(4), type: "vec4<f32>" },
    viewport: { value: new Float32Array(2), type: "vec2<f32>" },
  });
  readonly #shaders: Shader[] = [];
  #table: BufferImageSource | undefined;
  #atlas: BufferImageSource | undefined;

  /** Uploads the table that the batch has just built. */
  take({ summary, target, atlas }: FlatBatch): void {
    this.#atlas = atlases.of(atlas as Atlas);
    const isResized = this.#height.fit(summary.rows);
    const height = this.#height.rows;
    const resource = tableRows(height);
    if (isResized || !this.#table) {
      this.#table?.unload();
      this.#table = new BufferImageSource({ ...UNALTERED, resource, width: TABLE_WIDTH, height, scaleMode: "nearest" });
    } else {
      this.#table.resource = resource;
      this.#table.update(0, summary.rows * TABLE_WIDTH);
    }
    const { projection, sizes, viewport } = this.#uniforms.uniforms;
    projection.set(target.projection);
    viewport.set(target.viewport);
    sizes[0] = TABLE_WIDTH;
    sizes[1] = height;
    sizes[2] = this.#atlas.width;
    sizes[3] = this.#atlas.height;
    this.#uniforms.update();
  }

  shader(variant: number, isWebGpu: boolean): Shader {
    const shader = (this.#shaders[variant] ??= new Shader({
      ...programsOf(variant, isWebGpu),
      resources: {
        drawing: this.#uniforms,
        particleTable: this.#table,
        particleAtlas: this.#atlas,
        ...(isWebGpu && { particleAtlas_sampler: SMOOTH }),
      },
    } as ShaderWithResources));
    shader.resources["particleTable"] = this.#table;
    shader.resources["particleAtlas"] = this.#atlas;
    return shader;
  }

  destroy(): void {
    for (const shader of this.#shaders) shader?.destroy();
    this.#table?.destroy();
  }
}

function canDraw(renderer: Renderer): boolean {
  return renderer.type === RendererType.WEBGPU || (renderer as WebGLRenderer).context?.webGLVersion === 2;
}

export class PixiPainter {
  readonly #renderer: Renderer;
  readonly #drawings: Drawing[] = [];
  /** The drawings that this frame has used. */
  #used = 0;
  #geometry: Geometry | undefined;
  #vertexCount = 0;
  /** Those that were outgrown in this frame. */
  readonly #outgrown: Geometry[] = [];

  /** Undefined if the renderer cannot draw effects. */
  static of(renderer: Renderer): PixiPainter | undefined {
    if (!painters.has(renderer)) painters.set(renderer, canDraw(renderer) ? new PixiPainter(renderer) : undefined);
    const painter = painters.get(renderer);
    if (!painter)
      warnOnce('effects need PixiJS to use WebGL 2 or WebGPU; without those, use "particle-runtime/canvas"');
    return painter;
  }

  private constructor(renderer: Renderer) {
    this.#renderer = renderer;
    renderer.runners.prerender.add(this);
    renderer.runners.destroy.add(this);
  }

  /** The renderer calls this before each frame. */
  prerender(): void {
    this.#used = 0;
    while (this.#outgrown.length > 0) this.#outgrown.pop()?.destroy(true);
  }

  /** The renderer calls this as it is destroyed. */
  destroy(): void {
    this.prerender();
    for (const drawing of this.#drawings) drawing.destroy();
    this.#geometry?.destroy(true);
  }

  draw(batch: FlatBatch, blendMode: BLEND_MODES): void {
    const drawing = (this.#drawings[this.#used++] ??= new Drawing());
    const { quads, addsLight } = batch.summary;
    const { renderTarget, view, background } = this.#renderer;
    drawing.take(batch);
    this.#submit(drawing, batch.variant, quads, blendMode);
    const isOpaque = renderTarget.renderTarget === view.renderTarget && background.alpha === 1;
    // A screen blend leaves colour alone where it is given none.
    if (addsLight && !isOpaque) this.#submit(drawing, batch.variant | Variant.lightAlpha, quads, "screen");
  }

  #submit(drawing: Drawing, variant: number, quads: number, blendMode: BLEND_MODES): void {
    if (!this.#geometry || quads * 6 > this.#vertexCount) {
      const numbers = vertexNumbers(quads);
      if (this.#geometry) this.#outgrown.push(this.#geometry);
      this.#geometry = new Geometry({ attributes: { number: { buffer: numbers, format: "float32" } } });
      this.#vertexCount = numbers.length;
    }
    state.blendMode = blendMode;
    const shader = drawing.shader(variant, this.#renderer.type === RendererType.WEBGPU);
    (this.#renderer as WebGLRenderer).encoder.draw({ geometry: this.#geometry, shader, state, size: quads * 6 });
  }
}
