import { ParticleSimulator as RuntimeSimulator, type SimulatorOptions } from "particle-runtime";
import type { ParticleSystem } from "./system.js";

/** How to play an effect. */
export type ParticleSimulatorOptions = SimulatorOptions;

/** One play of an effect. */
export type ParticleSimulator = RuntimeSimulator;

// The class itself with a wider type, and no subclass, so that a player's `simulator` is an instance of it.
export const ParticleSimulator = RuntimeSimulator as new (
  system: ParticleSystem,
  options?: ParticleSimulatorOptions,
) => ParticleSimulator;
