export type { EffectSource, FlatPlayer } from "../flat/player.js";
export { ParticleEffect, type ParticleEffectOptions } from "./effect.js";
