// Effects that a 2D game draws one after another, as one table. A 2D matrix is a, b, c, d, tx and ty, with y down.
import type { FrameView } from "../frame.js";
import type { Atlas } from "../gpu/atlas.js";
import { addPlay, beginFlat, finish, Summary } from "../gpu/table.js";
import { playOf } from "../simulator.js";
import type { FlatPlayer } from "./player.js";
import { Variant } from "./shader.js";

/** An engine's own matrix. */
export interface Matrix2d {
  readonly a: number;
  readonly b: number;
  readonly c: number;
  readonly d: number;
  readonly tx: number;
  readonly ty: number;
}

/** What a table is drawn into. Its space is the game's, with y up. */
export class Target {
  /** From the table's space to clip space. */
  readonly projection = new Float32Array(16);
  /** In pixels. */
  readonly viewport = new Float32Array(2);

  /** `toClip` is from the game's space. */
  set(toClip: Matrix2d, width: number, height: number): void {
    const { projection, viewport } = this;
    projection[0] = toClip.a;
    projection[1] = toClip.b;
    projection[4] = -toClip.c;
    projection[5] = -toClip.d;
    projection[12] = toClip.tx;
    projection[13] = toClip.ty;
    projection[15] = 1;
    viewport[0] = width;
    viewport[1] = height;
  }

  get pixelsPerUnit(): number {
    const { projection, viewport } = this;
    const area = projection[0] * projection[5] - projection[1] * projection[4];
    return Math.sqrt(Math.abs(area) * viewport[0] * viewport[1]) / 2;
  }

  /** Whether any of a frame's `bounds` is in view under a matrix that leads to the table's space. */
  shows(bounds: Float64Array, matrix: Float64Array): boolean {
    const { projection } = this;
    for (let axis = 0; axis < 2; axis++) {
      const byX = projection[axis] * matrix[0] + projection[4 + axis] * matrix[1];
      const byY = projection[axis] * matrix[3] + projection[4 + axis] * matrix[4];
      const offset = projection[axis] * matrix[9] + projection[4 + axis] * matrix[10] + projection[12 + axis];
      const centre = (byX * (bounds[0] + bounds[3]) + byY * (bounds[1] + bounds[4])) / 2 + offset;
      const reach = (Math.abs(byX) * (bounds[3] - bounds[0]) + Math.abs(byY) * (bounds[4] - bounds[1])) / 2;
      if (!(Math.abs(centre) - reach < 1)) return false;
    }
    return true;
  }
}

/** One effect, as its engine would draw it now. */
class Entry {
  player: FlatPlayer | undefined;
  /** From its space to the table's. */
  readonly matrix = new Float64Array(12);
  readonly tint = new Float64Array(4);
}

const view: FrameView = {};
/** In the form of a frame's bounds. */
const corner = new Float64Array(6);

export class FlatBatch {
  readonly target = new Target();
  readonly summary = new Summary();
  /** Those of the table that was last built. */
  atlas: Atlas | undefined;
  variant = 0;
  readonly #entries: Entry[] = [];
  #count = 0;

  /** `matrix` leads from the space of its placements to the game's. `color` is 0xrrggbb. */
  add(player: FlatPlayer, matrix: Matrix2d, color: number, alpha: number): void {
    const entry = (this.#entries[this.#count++] ??= new Entry());
    const { matrix: own, tint } = entry;
    entry.player = player;
    // Both spaces have y up.
    own[0] = matrix.a;
    own[1] = -matrix.b;
    own[3] = -matrix.c;
    own[4] = matrix.d;
    own[8] = Math.sqrt(Math.abs(matrix.a * matrix.d - matrix.b * matrix.c));
    own[9] = matrix.tx;
    own[10] = -matrix.ty;
    const given = player.tint;
    for (let channel = 0; channel < 4; channel++) {
      tint[channel] = channel < 3 ? ((color >> (16 - 8 * channel)) & 0xff) / 255 : alpha;
      if (given && given[channel] < 1) tint[channel] *= given[channel];
    }
  }

  /** Builds the table of what has been added, and starts afresh. Returns whether there is anything to draw. */
  build(): boolean {
    const count = this.#count;
    let hasDepth = false;
    this.#count = 0;
    this.variant = 0;
    for (let index = 0; index < count; index++) {
      const { effect } = playOf((this.#entries[index].player as FlatPlayer).simulator);
      if (effect.materials) this.variant = Variant.shaded;
      hasDepth ||= effect.dimensions === 3 && effect.materials !== undefined;
    }
    beginFlat(hasDepth);
    for (let index = 0; index < count; index++) this.#addToTable(this.#entries[index]);
    finish(this.summary);
    return this.summary.quads > 0;
  }

  #addToTable(entry: Entry): void {
    const { matrix, tint } = entry;
    const { simulator, assets, hidden } = entry.player as FlatPlayer;
    entry.player = undefined;
    if (assets.isReleased || !(tint[3] > 0 && matrix[8] > 0)) return;
    view.pixelsPerUnit = matrix[8] * this.target.pixelsPerUnit;
    view.tint = tint;
    view.hidden = hidden;
    const frame = simulator.frame(view);
    if (frame.quadCount === 0) return;
    // One corner in view spares measuring them all.
    const { quads } = frame;
    corner[0] = corner[3] = quads[0];
    corner[1] = corner[4] = quads[4];
    if (!this.target.shows(corner, matrix) && !this.target.shows(frame.bounds, matrix)) return;
    this.atlas = assets.atlas;
    addPlay(playOf(simulator), assets, matrix, true);
  }
}
