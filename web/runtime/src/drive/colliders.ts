// Gives a play the solids of the game's world.
import { mistake, refusal, warnOnce } from "../complaints.js";
import { writePoint, writeRotation } from "../placement.js";
import type { Play } from "../play.js";
import { wasm } from "../wasm.js";
import type { ColliderOptions, WorldCollider } from "./collider.js";
import { writeAffine } from "./follow.js";
import { samplesOf, surfaceOf } from "./surfaces.js";

/** In the order of their numbers. */
const SHAPES: readonly unknown[] = ["plane", "sphere", "box", "capsule", "heightField", "depthImage"];
/** The slots of `colliders_add`, and what they are unless a collider says otherwise. */
const Slot = {
  position: 0,
  rotation: 3,
  vector: 7,
  radius: 10,
  bounce: 11,
  friction: 12,
  kill: 13,
  camera: 14,
} as const;
const DEFAULTS = Float64Array.of(0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0, NaN, NaN, NaN);
const NO_NAMES: readonly string[] = [];

function writeNumber(option: "radius" | "bounce" | "friction", number: number, slots: Float64Array): void {
  if (typeof number !== "number" || Number.isNaN(number)) throw mistake(option, number, "a number");
  slots[Slot[option]] = number;
}

/** Follows the rotation in the slots with a half turn about its x. */
function turnOver(slots: Float64Array): void {
  const x = slots[Slot.rotation];
  const y = slots[Slot.rotation + 1];
  slots[Slot.rotation] = slots[Slot.rotation + 3];
  slots[Slot.rotation + 1] = slots[Slot.rotation + 2];
  slots[Slot.rotation + 2] = -y;
  slots[Slot.rotation + 3] = -x;
}

function writeShape(collider: WorldCollider, isFlat: boolean, slots: Float64Array): void {
  if (collider.shape === "depthImage") return writeAffine(collider.camera.matrixWorld.elements, slots, Slot.camera);
  if (collider.shape === "capsule") {
    writePoint("from", collider.from, slots, Slot.position);
    writePoint("to", collider.to, slots, Slot.vector);
    return writeNumber("radius", collider.radius, slots);
  }
  if (collider.position) writePoint("position", collider.position, slots, Slot.position);
  writeRotation(collider, slots, Slot.rotation);
  if (collider.shape === "sphere") writeNumber("radius", collider.radius, slots);
  else if (collider.shape === "box") writePoint("size", collider.size, slots, Slot.vector);
  else if (collider.shape === "plane" && collider.normal) writePoint("normal", collider.normal, slots, Slot.vector);
  else if (isFlat) turnOver(slots);
}

/** Adds one to those in the port, and returns the bytes of its samples. */
function add(collider: WorldCollider, isFlat: boolean): number {
  const core = wasm();
  const shape = SHAPES.indexOf(collider?.shape);
  if (shape < 0) throw mistake("shape", collider?.shape, `one of ${SHAPES.join(", ")}`);
  const isSampled = collider.shape === "heightField" || collider.shape === "depthImage";
  const surface = isSampled ? surfaceOf(collider, isFlat) : 0;
  const { slots } = core;
  slots.set(DEFAULTS);
  writeShape(collider, isFlat, slots);
  if (collider.bounce !== undefined) writeNumber("bounce", collider.bounce, slots);
  if (collider.friction !== undefined) writeNumber("friction", collider.friction, slots);
  if (collider.kill !== undefined) slots[Slot.kill] = collider.kill ? 1 : 0;
  core.call.colliders_add(core.port, shape, surface);
  return isSampled ? samplesOf(collider).length * 4 : 0;
}

/** Throws if any is wrong, and then the play keeps those that it had. */
export function setColliders(play: Play, colliders: readonly WorldCollider[], options: ColliderOptions): void {
  if (!Array.isArray(colliders)) throw mistake("colliders", colliders, "a list");
  const { emitters } = options;
  if (emitters && !(Array.isArray(emitters) && emitters.length > 0)) {
    throw mistake("emitters", emitters, "a list of one name or more");
  }
  const core = wasm();
  if (colliders.length > 0) play.placer.mindMount();
  const pointer = play.steer();
  const isFlat = Boolean(play.placer.host?.isFlat);
  let bytes = 0;
  core.call.colliders_clear(core.port);
  for (let index = 0; index < colliders.length; index++) bytes += add(colliders[index], isFlat);

  const names = emitters ?? NO_NAMES;
  const count = names.length;
  const address = core.call.port_bytes(core.port, count);
  for (let index = 0; index < count; index++) core.memory[address + index] = play.indexOf("emitter", names[index]);
  if (!core.call.play_colliders(core.port, pointer, Boolean(options.replace), count)) throw refusal(core.receiveText());
  play.colliders = colliders;
  play.colliderOptions = options;
  play.reweigh(bytes);
  if (colliders.length > 0 && core.call.play_uneven(pointer)) {
    warnOnce("colliders are out of place under an uneven scale; scale the effect evenly");
  }
}
