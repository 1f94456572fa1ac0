// Height fields and depth images in WebAssembly memory. Plays that are given the same samples share one.
import { mistake, refusal } from "../complaints.js";
import { Handle, MIB, Shelf } from "../shelf.js";
import { wasm } from "../wasm.js";
import type { DepthImageCollider, HeightFieldCollider } from "./collider.js";

interface Surface {
  handle: Handle;
  version: number | undefined;
  isFlat: boolean;
}

const shelf = new Shelf(32 * MIB);
/** A game may give new samples every frame. However small they are, few must be kept. */
const LEAST_WEIGHT = MIB / 4;
const surfaces = new WeakMap<ArrayLike<number>, Surface>();

export function samplesOf(collider: HeightFieldCollider | DepthImageCollider): ArrayLike<number> {
  const isDepth = collider.shape === "depthImage";
  const samples = isDepth ? collider.depths : collider.heights;
  const isList = typeof samples === "object" && typeof samples?.length === "number" && typeof samples[0] === "number";
  if (!isList) throw mistake(isDepth ? "depths" : "heights", samples, "a flat list of numbers");
  return samples;
}

/** Its address, once it is up to date. */
export function surfaceOf(collider: HeightFieldCollider | DepthImageCollider, isFlat: boolean): number {
  const { call } = wasm();
  const samples = samplesOf(collider);
  let surface = surfaces.get(samples);
  if (!surface)
    surfaces.set(samples, (surface = { handle: new Handle(call.surface_free), version: undefined, isFlat }));
  const known = surface.handle.use();
  const isCurrent = collider.version !== undefined && collider.version === surface.version;
  if (known && isCurrent && isFlat === surface.isFlat) return known;

  const weight = Math.max(samples.length * 4, LEAST_WEIGHT);
  const pointer = known || surface.handle.hold(call.surface_new(), shelf, weight);
  surface.version = undefined;
  fill(pointer, collider, isFlat);
  surface.version = collider.version;
  surface.isFlat = isFlat;
  return pointer;
}

function fill(pointer: number, collider: HeightFieldCollider | DepthImageCollider, isFlat: boolean): void {
  const core = wasm();
  const samples = samplesOf(collider);
  const columns = collider.columns ?? samples.length;
  if (!(Number.isInteger(columns) && columns > 0 && samples.length % columns === 0)) {
    throw mistake("columns", columns, `a whole number that divides the ${samples.length} samples into rows`);
  }
  const address = core.call.port_samples(core.port, samples.length);
  if (address === 0) throw refusal(core.receiveText());
  core.floats.set(samples, address >> 2);
  const { slots } = core;
  slots[0] = columns;
  slots[1] = samples.length / columns;
  if (collider.shape === "depthImage") {
    const projection = collider.camera?.projectionMatrix?.elements;
    if (!projection || !collider.camera.matrixWorld) {
      throw mistake("camera", collider.camera, "{ matrixWorld, projectionMatrix }, as a three.js camera is");
    }
    slots[2] = collider.thickness;
    for (let index = 0; index < 16; index++) slots[3 + index] = projection[index];
  } else {
    const { size } = collider;
    slots[2] = typeof size === "number" ? size : size?.[0];
    slots[3] = typeof size === "number" ? size : size?.[1];
    // On a canvas the ground is turned over, so that what is under it is further down.
    slots[4] = isFlat ? -1 : 1;
  }
  if (!core.call.surface_fill(core.port, pointer, collider.shape === "depthImage")) throw refusal(core.receiveText());
}
