// Draws tables in a bare WebGL context: Phaser's, or the canvas players'. The caller sets the target and the blend.
import { AtlasTextures, type Atlas, type AtlasImage } from "../gpu/atlas.js";
import { TABLE_WIDTH, TableHeight, tableRows } from "../gpu/table.js";
import type { Target } from "./batch.js";
import { flatGlsl, vertexNumbers } from "./shader.js";

/** Phaser gives a WebGL 1 context the vertex arrays of WebGL 2. */
type Gl = WebGL2RenderingContext;

interface Program {
  program: WebGLProgram;
  projection: WebGLUniformLocation | null;
  viewport: WebGLUniformLocation | null;
  sizes: WebGLUniformLocation | null;
}

/** Tables take turns with this many textures, since a driver may wait for the last draw from one that is written. */
const TABLES = 4;

/** Its only attribute is at location 0. */
export function link(gl: Gl, sources: { vertex: string; fragment: string }): WebGLProgram {
  const program = gl.createProgram();
  for (const type of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER]) {
    const shader = gl.createShader(type);
    // The context has been lost.
    if (!shader) return program;
    gl.shaderSource(shader, type === gl.VERTEX_SHADER ? sources.vertex : sources.fragment);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }
  gl.bindAttribLocation(program, 0, "number");
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    const logs = gl.getAttachedShaders(program)?.map((shader) => gl.getShaderInfoLog(shader));
    throw new Error(`This GPU cannot run particle-runtime's shaders: ${gl.getProgramInfoLog(program)} ${logs}`);
  }
  return program;
}

/** It is left bound. */
export function newTexture(gl: Gl, filter: GLenum): WebGLTexture {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  return texture;
}

/** It lasts until its context is lost. */
export class GlPainter {
  /** False in a WebGL 1 that has no float textures. */
  readonly isSupported: boolean;
  readonly #gl: Gl;
  readonly #programs: (Program | undefined)[] = [];
  readonly #tables: { texture: WebGLTexture; height: TableHeight }[] = [];
  readonly #atlases: AtlasTextures<WebGLTexture>;
  readonly #vertexArray: WebGLVertexArrayObject;
  readonly #numbers: WebGLBuffer;
  /** The table's, and then the atlas's. */
  readonly #sizes = Float32Array.of(TABLE_WIDTH, 1, 1, 1);
  #vertexCount = 0;
  #turn = 0;
  #isLost = false;

  constructor(gl: Gl) {
    this.#gl = gl;
    this.isSupported = gl.RGBA32F !== undefined || gl.getExtension("OES_texture_float") !== null;
    this.#vertexArray = gl.createVertexArray();
    this.#numbers = gl.createBuffer();
    this.#atlases = new AtlasTextures(
      (image) => this.#newAtlas(image),
      (texture) => void (this.#isLost || gl.deleteTexture(texture)),
    );
    gl.canvas.addEventListener("webglcontextlost", () => (this.#isLost = true), { once: true });
  }

  /** Whether its context has been lost, even if it is back. */
  get isLost(): boolean {
    return this.#isLost;
  }

  /** Binds an atlas, uploading it if it is new. */
  bindAtlas(atlas: Atlas): void {
    const gl = this.#gl;
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    gl.activeTexture(gl.TEXTURE1);
    gl.bindTexture(gl.TEXTURE_2D, this.#atlases.of(atlas));
    this.#sizes[2] = atlas.image.width;
    this.#sizes[3] = atlas.image.height;
  }

  /** Uploads and binds the table that has just been finished. It follows `bindAtlas`. */
  bindTable(rows: number, quads: number): void {
    const gl = this.#gl;
    gl.activeTexture(gl.TEXTURE0);
    this.#turn = (this.#turn + 1) % TABLES;
    const table = (this.#tables[this.#turn] ??= { texture: newTexture(gl, gl.NEAREST), height: new TableHeight() });
    gl.bindTexture(gl.TEXTURE_2D, table.texture);
    if (table.height.fit(rows)) {
      const format = gl.RGBA32F ?? gl.RGBA;
      gl.texImage2D(gl.TEXTURE_2D, 0, format, TABLE_WIDTH, table.height.rows, 0, gl.RGBA, gl.FLOAT, null);
    }
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, TABLE_WIDTH, rows, gl.RGBA, gl.FLOAT, tableRows(rows));
    this.#sizes[1] = table.height.rows;

    gl.bindVertexArray(this.#vertexArray);
    if (quads * 6 <= this.#vertexCount) return;
    const numbers = vertexNumbers(quads);
    this.#vertexCount = numbers.length;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#numbers);
    gl.bufferData(gl.ARRAY_BUFFER, numbers, gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 1, gl.FLOAT, false, 0, 0);
  }

  /** Compiles a `Variant`, if it is new. */
  use(variant: number): Program {
    const gl = this.#gl;
    const known = this.#programs[variant];
    const program = known?.program ?? link(gl, flatGlsl(variant));
    gl.useProgram(program);
    if (known) return known;
    const at = (name: string): WebGLUniformLocation | null => gl.getUniformLocation(program, name);
    gl.uniform1i(at("particleAtlas"), 1);
    this.#programs[variant] = { program, projection: at("projection"), viewport: at("viewport"), sizes: at("sizes") };
    return this.#programs[variant];
  }

  /** Draws some quads of the bound table. */
  draw(variant: number, target: Target, first: number, count: number): void {
    const gl = this.#gl;
    const { projection, viewport, sizes } = this.use(variant);
    gl.uniformMatrix4fv(projection, false, target.projection);
    gl.uniform2fv(viewport, target.viewport);
    gl.uniform4fv(sizes, this.#sizes);
    gl.drawArrays(gl.TRIANGLES, first * 6, count * 6);
  }

  #newAtlas({ width, height, data }: AtlasImage): WebGLTexture {
    const gl = this.#gl;
    const texture = newTexture(gl, gl.LINEAR);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, data);
    return texture;
  }
}
