// A strict game that uses every export and type of @clockwyrks/particle-runtime.
import * as THREE from "three";
import {
  colorAt,
  easeFraction,
  hexToLinear,
  opacityAt,
  ParticleSimulator,
  Rng,
  sampleCurve,
  sampleGradient,
  sizeAt,
} from "@clockwyrks/particle-runtime";
import type {
  ColorStop,
  Curve,
  Emission,
  Emitter,
  EmitterShape,
  Extent,
  Forces,
  InterpSpec,
  ParticleAppearance,
  ParticleField,
  ParticleSimulatorOptions,
  ParticleSystem,
  RenderParticle,
  SubEmitter,
  SubTrigger,
  Turbulence,
  Vec3,
} from "@clockwyrks/particle-runtime";
import { ParticleCanvasPlayer, type ParticleCanvasPlayerOptions } from "@clockwyrks/particle-runtime/canvas";
import { ParticleSystemPlayer, type ParticleSystemPlayerOptions } from "@clockwyrks/particle-runtime/three";

export { ParticleCanvasPlayer, ParticleSimulator, ParticleSystemPlayer };

const interp: InterpSpec = "linear";
const fade: Curve = { interp, from: 1, to: 0 };
const stops: ColorStop[] = [
  { color: "#ff0000", at: 0 },
  { color: "#0000ff", at: 1 },
];
const particle: ParticleAppearance = { opacityCurve: fade, colorGradient: stops };
const field: ParticleField = { width: 100, height: 100 };
const shape: EmitterShape = "disc";
const extent: Extent = { radius: 4, size: [1, 1, 0] };
const emission: Emission = { mode: "burst", count: 200, atMs: 0 };
const turbulence: Turbulence = { amplitude: 5, scale: 0.1 };
const forces: Forces = { turbulence, drag: 0.2 };
const direction: Vec3 = [0, 1, 0];
const launch = { direction, speed: 40, speedSpread: 30, coneAngle: 360 };
const sparks: Emitter = {
  name: "sparks",
  position: [50, 50, 0],
  lifetimeMs: 1000,
  shape,
  extent,
  emission,
  particle,
  ...launch,
};
const on: SubTrigger = "death";
const link: SubEmitter = { parent: "sparks", on, emitter: "ash" };

/** `dimensions` is any number, as it is in an imported JSON file. */
export function burst(dimensions: number): ParticleSystem {
  const ash: Emitter = { ...sparks, name: "ash", emission: { mode: "burst", count: 1, atMs: 0 } };
  const emitters = [sparks, ash];
  return { dimensions, field, durationMs: 1000, fps: 30, loop: false, emitters, forces, subEmitters: [link] };
}

/** A particle a quarter of the way through its life, and what the helpers say that it looks like. */
export function predict(): { played: RenderParticle; color: Vec3; opacity: number; size: number } {
  const options: ParticleSimulatorOptions = { seed: 1, maxParticles: 50 };
  const simulator: ParticleSimulator = new ParticleSimulator(burst(2), options);
  simulator.step(250);
  const life = simulator.clockMs / sparks.lifetimeMs;
  return {
    played: simulator.capture()[0],
    color: colorAt(particle.colorGradient, life),
    opacity: opacityAt(particle.opacityCurve, life),
    size: sizeAt(particle.sizeCurve, life),
  };
}

export function scatter(rng = new Rng(7n)): [bigint, number, number, [number, number], Vec3] {
  return [rng.nextU64(), rng.unit(), rng.symmetric(), rng.inDisc(1), rng.inBall(1, false)];
}

export function shade(t: number): [number, number, Vec3, Vec3] {
  return [easeFraction(interp, t), sampleCurve(fade, t), sampleGradient(stops, t), hexToLinear(stops[0].color)];
}

export function onCanvas(context: CanvasRenderingContext2D): ParticleCanvasPlayer {
  const options: ParticleCanvasPlayerOptions = { pixelRadius: 3, composite: "lighter", clear: true, seed: 1 };
  const player = new ParticleCanvasPlayer(burst(2), context, options);
  player.reset();
  player.update(0.5);
  return player;
}

/** Games extend the players. */
class SlowPlayer extends ParticleSystemPlayer {
  override update(dtSeconds: number): void {
    super.update(dtSeconds / 2);
  }
}

export function inScene(scene: THREE.Scene): ParticleSystemPlayer {
  const options: ParticleSystemPlayerOptions = { capacity: 8, blending: THREE.AdditiveBlending, seed: 1 };
  const player = new SlowPlayer(burst(2), options);
  const points: THREE.Points = player.points;
  const simulator: ParticleSimulator = player.simulator;
  scene.add(points);
  simulator.reset();
  player.update(1);
  return player;
}
