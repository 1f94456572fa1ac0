// Joins plays' draw lists into the one texture that a GPU player draws from. particle_core::batcher lays it out.
import { warnOnce } from "../complaints.js";
import type { Play } from "../play.js";
import { wasm } from "../wasm.js";
import type { Assets } from "./assets.js";

/** In texels of four floats. table.wgsl has the same. */
export const TABLE_WIDTH = 1024;
export const ROW_FLOATS = TABLE_WIDTH * 4;

/** Where each value lies in a run of meshes. */
export const Run = { first: 0, count: 1, mesh: 2, pass: 3, faces: 4, covers: 5, isComputed: 6, length: 7 } as const;

/** What a finished table holds. */
export class Summary {
  rows = 0;
  quads = 0;
  /** Whether any quad dims what is behind it, adds light that does not, or has a blend that its effect chose. */
  covers = false;
  addsLight = false;
  isDeclared = false;
  /** Whether any quad or mesh is soft. */
  isSoft = false;
  runCount = 0;
  runs = new Float32Array(0);
}

/** A matrix is the x, y and z of each of its four columns. */
export const IDENTITY = Float64Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);

let batch = 0;
let view: Float32Array<ArrayBuffer> = new Float32Array(0);

/** Starts a table whose plays are drawn one over another. Only the lighting of a 3D effect needs its depth. */
export function beginFlat(hasDepth: boolean): void {
  const { call } = wasm();
  call.batch_begin_flat((batch ||= call.batch_new()), hasDepth);
}

/** Starts a table whose plays are sorted against each other. */
export function beginSorted(toView: Float64Array): void {
  const core = wasm();
  batch ||= core.call.batch_new();
  core.slots.set(toView);
  core.call.batch_begin_sorted(core.port, batch);
}

/** Adds the frame that a play has just built. `matrix` leads from its space to the table's. */
export function addPlay(play: Play, assets: Assets, matrix: Float64Array, hasQuads: boolean): void {
  const core = wasm();
  const { pointer } = play;
  const { floats, meshes } = assets;
  const address = core.call.port_places(core.port, floats.length);
  core.floats.set(floats, address / 4);
  core.slots.set(matrix);
  core.call.batch_add(core.port, batch, pointer, meshes.length, hasQuads);
}

export function finish(summary: Summary): void {
  const core = wasm();
  core.call.batch_finish(core.port, batch);
  summary.rows = Math.ceil(core.integer(0) / TABLE_WIDTH);
  summary.quads = core.integer(1);
  summary.covers = core.integer(2) === 1;
  summary.addsLight = core.integer(3) === 1;
  summary.isDeclared = core.integer(4) === 1;
  summary.isSoft = core.integer(5) === 1;
  if (core.integer(6)) warnOnce("one draw has more quads than a texture holds, so some are left out; use fewer");
  if (core.integer(7)) {
    warnOnce(
      "an effect's meshes are over the limit of 2,000,000 triangles, so some are left out; use simpler or fewer meshes",
    );
  }
  summary.runCount = core.integer(9);
  const first = core.integer(8) / 4;
  const length = summary.runCount * Run.length;
  if (length > summary.runs.length) summary.runs = new Float32Array(length * 2);
  for (let index = 0; index < length; index++) summary.runs[index] = core.floats[first + index];
}

/** The first rows of the finished table, which may be more than it fills. Use them before anything else is drawn. */
export function tableRows(rows: number): Float32Array<ArrayBuffer> {
  const core = wasm();
  const address = core.call.batch_texels(batch, rows * TABLE_WIDTH);
  if (view.byteOffset !== address || view.length !== rows * ROW_FLOATS) {
    view = new Float32Array(core.memory.buffer, address, rows * ROW_FLOATS);
  }
  return view;
}

/** The frames for which a texture must be over twice too tall before it is cut down. */
const PATIENCE = 300;

/** The height of a table's texture, which changes as seldom as it can. */
export class TableHeight {
  rows = 0;
  #roomyFrames = 0;

  /** Returns whether it has changed. */
  fit(rows: number): boolean {
    this.#roomyFrames = rows * 2 + 1 < this.rows ? this.#roomyFrames + 1 : 0;
    if (rows <= this.rows && this.#roomyFrames < PATIENCE) return false;
    this.rows = Math.min(Math.ceil(rows * 1.25), 8192);
    return true;
  }
}
