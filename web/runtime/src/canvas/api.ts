export { ParticleCanvasPlayer, type FitArea, type ParticleCanvasPlayerOptions } from "./player.js";
