// Births on demand.
import { mistake, warnOnce } from "../complaints.js";
import { writePoint, type Point } from "../placement.js";
import type { Play } from "../play.js";
import type { TintInput } from "../tint.js";
import { wasm } from "../wasm.js";
import { writeColor } from "./params.js";

/** Where and how to emit. Vectors are in the game's world. */
export interface EmitOptions {
  /** Where the emitter's shape is centred. By default, where the emitter is. */
  position?: Point | undefined;
  /** Is added to each particle's own, in units a second. */
  velocity?: Point | undefined;
  /** Turns the shape and the launch so that the effect's forward direction points this way, as along a hit's normal. */
  direction?: Point | undefined;
  /** Multiplies each particle's colour. */
  color?: TintInput | undefined;
}

/** The slots of `play_emit`. */
const Slot = { position: 0, velocity: 3, direction: 6, color: 9, count: 12 } as const;
const slots = new Float64Array(Slot.count + 1);

function isFinite(at: number): boolean {
  return Number.isFinite(Math.fround(slots[at] + slots[at + 1] + slots[at + 2]));
}

/** Returns false if it holds a number that is not finite. */
function writeVector(options: EmitOptions, option: "position" | "velocity" | "direction"): boolean {
  const vector = options[option];
  if (vector) writePoint(option, vector, slots, Slot[option]);
  return !vector || isFinite(Slot[option]);
}

/** Returns how many were born. */
export function emit(play: Play, name: string, count: number | undefined, options: EmitOptions): number {
  const emitter = play.indexOf("emitter", name);
  if (count !== undefined && typeof count !== "number") throw mistake("count", count, "a number, or undefined");
  if ("x" in options || "length" in options)
    throw mistake("options", options, "{ position, velocity, direction, color }");
  slots.fill(NaN);
  const hasColor = options.color !== undefined && options.color !== null;
  if (hasColor) writeColor("color", options.color as TintInput, slots, Slot.color);
  if (count !== undefined) slots[Slot.count] = Math.round(count);
  const hasVectors =
    writeVector(options, "position") && writeVector(options, "velocity") && writeVector(options, "direction");
  if (!hasVectors || Number.isNaN(count) || (hasColor && !isFinite(Slot.color))) {
    warnOnce("an emit with NaN or Infinity in it is ignored");
    return 0;
  }

  const core = wasm();
  play.isOpen = true;
  play.placer.mindMount();
  play.aroundEmit?.();
  const pointer = play.steer();
  core.slots.set(slots);
  const born = core.call.play_emit(core.port, pointer, emitter);
  play.reweigh();
  play.aroundEmit?.();
  return born;
}
