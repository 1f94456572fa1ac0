// Particles as the module lays them out, and as a game gets them.
import type { Vec3 } from "./system.js";
import { wasm } from "./wasm.js";

/** One live particle. */
export interface RenderParticle {
  position: Vec3;
  /** Its radius, as a multiple of 2% of the field's largest extent. */
  size: number;
  /** sRGB, from 0 to 1. */
  color: Vec3;
  opacity: number;
  velocity: Vec3;
  stretch: number;
}

const PARTICLE_FLOATS = 15;

/** A window on the particles that the last call answered with. */
export function capturedFloats(): Float32Array {
  const core = wasm();
  return new Float32Array(core.memory.buffer, core.integer(0), core.integer(1) * PARTICLE_FLOATS);
}

export function particlesIn(floats: Float32Array): RenderParticle[] {
  const particles: RenderParticle[] = [];
  for (let at = 0; at < floats.length; at += PARTICLE_FLOATS) {
    particles.push({
      position: [floats[at], floats[at + 1], floats[at + 2]],
      size: floats[at + 9],
      color: [floats[at + 6], floats[at + 7], floats[at + 8]],
      opacity: floats[at + 10],
      velocity: [floats[at + 3], floats[at + 4], floats[at + 5]],
      stretch: floats[at + 11],
    });
  }
  return particles;
}

/** Each with its emitter's index, which is its last word. */
export function withEmitters(floats: Float32Array): [emitter: number, RenderParticle][] {
  const words = new Uint32Array(floats.buffer, floats.byteOffset, floats.length);
  return particlesIn(floats).map((particle, index) => [words[(index + 1) * PARTICLE_FLOATS - 1], particle]);
}
