// The `system.json` document. Times are in ms, angles in degrees, and speeds in field units a second.

/** x across, y up, z in depth. z is 0 in 2D. */
export type Vec3 = [number, number, number];

/** A particle effect, as stored in `system.json`. */
export interface ParticleSystem {
  dimensions: 2 | 3;
  /** The origin is a corner of the field. */
  field: { width: number; height: number; depth?: number };
  durationMs: number;
  fps: number;
  loop: boolean;
  prewarm?: boolean;
  emitters: Emitter[];
  forces?: Forces;
  subEmitters?: SubEmitter[];
}

/** A type as TypeScript infers it from JSON, where it knows no literals and no tuples. */
type Widened<T> = T extends string
  ? string
  : T extends number
    ? number
    : T extends readonly (infer Item)[]
      ? readonly Widened<Item>[]
      : T extends object
        ? { readonly [Key in keyof T]: Widened<T[Key]> | (undefined extends T[Key] ? undefined : never) }
        : T;

/** What the simulator and the players take: a system, or an imported `system.json`. It is checked when it is played. */
export type SystemInput = ParticleSystem | Widened<ParticleSystem>;

/** A source of particles. */
export interface Emitter {
  name: string;
  shape: "point" | "disc" | "sphere" | "cone" | "box" | "edge";
  position: Vec3;
  extent: {
    radius: number;
    size: Vec3;
    innerRadius?: number;
    radii?: Vec3;
    arc?: [number, number];
    normal?: Vec3;
    axis?: Vec3;
  };
  emission: Emission;
  lifetimeMs: number;
  lifetimeSpread?: number;
  speed: number;
  speedSpread?: number;
  direction: Vec3;
  coneAngle?: number;
  seed?: number;
  outward?: boolean;
  even?: boolean;
  spin?: number;
  spinAxis?: Vec3;
  path?: { atMs: number; position: Vec3 }[];
  pathSmooth?: boolean;
  forces?: Forces;
  particle?: ParticleLook;
}

/** When an emitter's particles are born. */
export type Emission =
  | { mode: "rate"; rate: number; startMs?: number; stopMs?: number }
  | { mode: "burst"; count: number; atMs: number; intervalMs?: number; repeat?: number };

/** What moves particles after their launch. */
export interface Forces {
  gravity?: number;
  gravityDir?: Vec3;
  drag?: number;
  radial?: number;
  vortex?: number;
  turbulence?: { amplitude: number; scale: number };
  wind?: Vec3;
  vortexAxis?: Vec3;
  vortexFalloff?: number;
  turbulenceDrift?: number;
  orbit?: number;
  orbitAxis?: Vec3;
  orbitSpiral?: boolean;
  speedCurve?: Curve;
  bounds?: { min: Vec3; max: Vec3 };
  attractors?: { position: Vec3; strength: number; falloff?: "constant" | "inverse-square"; radii?: Vec3 }[];
  colliders?: {
    shape: "plane" | "sphere" | "box";
    position: Vec3;
    normal?: Vec3;
    radius?: number;
    size?: Vec3;
    bounce?: number;
    friction?: number;
    kill?: boolean;
  }[];
}

/** How an emitter's particles look. */
export interface ParticleLook {
  sizeCurve?: Curve;
  opacityCurve?: Curve;
  colorGradient?: { color: string; at: number }[];
  rotation?: number;
  stretch?: number;
  sprite?: string;
  spriteGrid?: [number, number];
  spriteCells?: number;
  spriteFps?: number;
  spriteRandom?: boolean;
  blend?: "additive" | "alpha";
  sizeSpread?: number;
  angle?: number;
  angleSpread?: number;
  rotationSpread?: number;
  palette?: string[];
  aspect?: number;
  tumble?: number;
  twinkle?: number;
  twinkleRate?: number;
  intensity?: number;
  glow?: number;
  glowSize?: number;
  streakMs?: number;
  trailMs?: number;
  trailWidth?: number;
  plane?: "xz" | "xy" | "yz";
}

type Interp = "constant" | "linear" | "bezier" | "ease-in" | "ease-out" | "ease-in-out";

/** A value over a particle's life. */
export interface Curve {
  interp: Interp;
  from: number;
  to: number;
  keys?: { at: number; value: number; interp?: Interp; handles?: [number, number, number, number] }[];
}

/** Makes each particle of `parent` trigger `emitter`. */
export interface SubEmitter {
  parent: string;
  on: "death" | "step";
  emitter: string;
  trigger?: "birth" | "collision";
  inheritVelocity?: number;
  inheritColor?: boolean;
  probability?: number;
  maxCollisions?: number;
}
