import type { ParticleSystem, Vec3 } from "particle-runtime";
import type { ParticleCanvasPlayer } from "particle-runtime/canvas";
import type { ParticleSystemPlayer, ParticleSystemPlayerOptions } from "particle-runtime/three";

export type Player = ParticleCanvasPlayer | ParticleSystemPlayer;

export type StageOptions = Pick<ParticleSystemPlayerOptions, "seed" | "periodic" | "sprites" | "meshes" | "scenery">;

/** The share of the stage that the field spans. */
export const FILL = 0.9;

/** The limits of the zoom. */
export const FARTHEST = 1 / 20;
export const NEAREST = 32;

/** Grey, so that it shows on any background. */
export const OUTLINE = { color: "#8888a0", opacity: 0.35 };

/** Somewhere to show an effect and its field. */
export interface Stage {
  readonly canvas: HTMLCanvasElement;
  /** 1 when the field is fitted to the stage. */
  readonly zoom: number;
  /** Replaces what it shows. */
  load(system: ParticleSystem, options: StageOptions): Player;
  /** A point of the field, in the coordinates that its player takes. */
  locate(point: Vec3): Vec3;
  /** Goes back to the view of the whole field. */
  fit(): void;
  zoomBy(factor: number): void;
  /** Does what a short drag in this direction would. */
  nudge(right: number, down: number): void;
  /** The size is in device pixels. */
  draw(width: number, height: number, background: string): void;
}
