// Every key and every name that release 0.1's types give `system.json`. It is frozen.
import type {
  Curve,
  Emission,
  Emitter,
  Forces,
  ParticleLook,
  ParticleSystem,
  SubEmitter,
  Vec3,
} from "particle-runtime";

const up: Vec3 = [0, 1, 0];
const centre: Vec3 = [24, 24, 24];

const interps: Curve["interp"][] = ["constant", "linear", "bezier", "ease-in", "ease-out", "ease-in-out"];
const curve: Curve = {
  interp: "linear",
  from: 1,
  to: 0,
  keys: [
    ...interps.map((interp, index) => ({ at: index / 10, value: 1, interp })),
    { at: 0.8, value: 1, handles: [0.1, 0.8, 0.3, 1] },
    { at: 1, value: 0 },
  ],
};

const rate: Emission = { mode: "rate", rate: 5, startMs: 0, stopMs: 500 };
const burst: Emission = { mode: "burst", count: 2, atMs: 0, intervalMs: 200, repeat: 2 };

const forces: Forces = {
  gravity: -6,
  gravityDir: up,
  drag: 1,
  radial: 1,
  vortex: 1,
  turbulence: { amplitude: 1, scale: 0.1 },
  wind: up,
  vortexAxis: up,
  vortexFalloff: 5,
  turbulenceDrift: 1,
  orbit: 10,
  orbitAxis: up,
  speedCurve: curve,
  bounds: { min: [0, 0, 0], max: [48, 48, 48] },
  attractors: [
    { position: centre, strength: 1, falloff: "constant", radii: [1, 2, 3] },
    { position: centre, strength: 1, falloff: "inverse-square" },
  ],
  colliders: [
    { shape: "plane", position: [0, 0, 0], normal: up, bounce: 0.5, friction: 0.1 },
    { shape: "sphere", position: up, radius: 1, kill: true },
    { shape: "box", position: up, size: [1, 1, 1] },
  ],
};

const particle: ParticleLook = {
  sizeCurve: curve,
  opacityCurve: curve,
  colorGradient: [{ color: "#ff8800", at: 0 }],
  rotation: 10,
  stretch: 2,
  sprite: "star",
  spriteGrid: [2, 2],
  spriteFps: 12,
  spriteRandom: true,
  blend: "additive",
  sizeSpread: 0.5,
  angle: 10,
  angleSpread: 10,
  rotationSpread: 10,
  palette: ["#ffffff"],
  aspect: 2,
  tumble: 10,
  twinkle: 0.5,
  twinkleRate: 4,
  intensity: 2,
  glow: 0.5,
  glowSize: 2,
  streakMs: 10,
  trailMs: 10,
  trailWidth: 1,
  plane: "xz",
};

const point: Emitter = {
  name: "point",
  shape: "point",
  position: centre,
  extent: { radius: 2, size: [1, 1, 1], innerRadius: 1, radii: [1, 2, 3], arc: [0, 90], normal: up, axis: up },
  emission: burst,
  lifetimeMs: 500,
  lifetimeSpread: 50,
  speed: 5,
  speedSpread: 1,
  direction: up,
  coneAngle: 30,
  seed: 1,
  outward: true,
  even: true,
  spin: 10,
  spinAxis: up,
  path: [{ atMs: 0, position: centre }],
  pathSmooth: true,
  forces,
  particle,
};

const links: SubEmitter[] = [
  { parent: "point", on: "step", emitter: "disc", inheritVelocity: 0.5, inheritColor: true, probability: 0.5 },
  { parent: "point", on: "death", emitter: "disc", trigger: "birth" },
  { parent: "point", on: "death", emitter: "disc", trigger: "collision", maxCollisions: 2 },
];

export const everything: ParticleSystem = {
  dimensions: 3,
  field: { width: 48, height: 48, depth: 48 },
  durationMs: 1000,
  fps: 30,
  loop: true,
  prewarm: true,
  emitters: [
    point,
    { ...point, name: "disc", shape: "disc", emission: rate },
    { ...point, name: "sphere", shape: "sphere", particle: { blend: "alpha", plane: "xy" } },
    { ...point, name: "cone", shape: "cone", particle: { plane: "yz" } },
    { ...point, name: "box", shape: "box" },
    { ...point, name: "edge", shape: "edge" },
  ],
  forces,
  subEmitters: links,
};

// A game also reads these, into variables of the released types, so none of them may widen.
export function describe({ dimensions, emitters: [emitter], subEmitters }: ParticleSystem): unknown[] {
  return [
    dimensions satisfies 2 | 3,
    emitter.position satisfies [number, number, number],
    emitter.shape satisfies "point" | "disc" | "sphere" | "cone" | "box" | "edge",
    emitter.emission.mode === "rate" ? emitter.emission.rate : emitter.emission.count,
    emitter.particle?.plane satisfies "xz" | "xy" | "yz" | undefined,
    emitter.particle?.sizeCurve?.interp satisfies
      "constant" | "linear" | "bezier" | "ease-in" | "ease-out" | "ease-in-out" | undefined,
    subEmitters?.[0].on satisfies "death" | "step" | undefined,
  ];
}
