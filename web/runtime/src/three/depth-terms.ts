// How a depth texture's values are to be read. `softness_at` in pixel.wgsl describes the terms.
import type { Camera, Vector4 } from "three";

export const Encoding = { none: 0, fromMinusOne: 1, fromZero: 2, logarithmic: 3 } as const;

/** three.js's `WebGPUCoordinateSystem`, which its older releases lack. */
const WEBGPU_COORDINATES = 2001;

export function isPerspective(camera: Camera): camera is Camera & { near: number; far: number } {
  return camera.projectionMatrix.elements[11] !== 0;
}

/** Writes the terms of a depth that is not logarithmic, and returns its encoding. */
export function writeProjectedDepth(camera: Camera, terms: Vector4): number {
  const projection = camera.projectionMatrix.elements;
  terms.set(projection[10], projection[11], projection[14], projection[15]);
  const isFromZero = camera.reversedDepth || camera.coordinateSystem === WEBGPU_COORDINATES;
  return isFromZero ? Encoding.fromZero : Encoding.fromMinusOne;
}
