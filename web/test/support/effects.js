// Small effects for tests.

export function emitter(overrides = {}) {
  return {
    name: "sparks",
    shape: "point",
    position: [50, 50, 0],
    extent: { radius: 1, size: [1, 1, 0] },
    emission: { mode: "burst", count: 100, atMs: 0 },
    lifetimeMs: 1000,
    speed: 30,
    direction: [0, 1, 0],
    coneAngle: 360,
    ...overrides,
  };
}

export function effect(emitters = [emitter()], overrides = {}) {
  const field = { width: 100, height: 100 };
  return { dimensions: 2, field, durationMs: 1000, fps: 20, loop: false, emitters, ...overrides };
}

export const burst = (count, atMs = 0) => ({ emission: { mode: "burst", count, atMs } });
export const rate = (perSecond) => ({ emission: { mode: "rate", rate: perSecond } });
export const size = (from, to = from) => ({ sizeCurve: { interp: "linear", from, to } });
export const opacity = (from, to = from) => ({ opacityCurve: { interp: "linear", from, to } });
export const colors = (...stops) => ({
  colorGradient: stops.map((color, index) => ({ color, at: index / Math.max(stops.length - 1, 1) })),
});

/** A loop that holds `count` particles. */
export const fountain = (count, overrides = {}) => effect([emitter({ ...rate(count), ...overrides })], { loop: true });

/** One still particle in the middle of the field, of radius 10. */
export const dot = (particle = {}, overrides = {}) =>
  effect([emitter({ ...burst(1), speed: 0, particle: { ...size(5), ...particle }, ...overrides })]);

export function in3d(system) {
  const emitters = system.emitters.map((own) => ({ ...own, position: [own.position[0], own.position[1], 50] }));
  return { ...system, dimensions: 3, field: { ...system.field, depth: 100 }, emitters };
}

/** The same dot in 3D, at the back of the field. */
export const solid = (particle, overrides) => ({ ...in3d(effect([])), emitters: dot(particle, overrides).emitters });

/** The first effect, with the emitters of all. */
export function together(...systems) {
  const emitters = systems.flatMap((system) => system.emitters).map((own, index) => ({ ...own, name: `e${index}` }));
  return { ...systems[0], emitters };
}

/** A 2×2 sheet of lopsided coloured shapes, whose sides are not powers of two. */
export function sheet() {
  const [width, height] = [96, 80];
  const data = new Uint8Array(width * height * 4);
  const inks = [
    [255, 60, 40],
    [60, 255, 90],
    [70, 110, 255],
    [255, 230, 60],
  ];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const [u, v] = [(x % 48) / 48, (y % 40) / 40];
      const inside = Math.min(u - 0.1, 0.9 - v, v - u + 0.05);
      const ink = inks[Math.floor(x / 48) + 2 * Math.floor(y / 40)];
      data.set([...ink, Math.min(Math.max(inside * 2500, 0), 255)], (y * width + x) * 4);
    }
  }
  return { width, height, data };
}

const spray = (particle, overrides = {}) =>
  emitter({ ...burst(40), speed: 55, speedSpread: 30, particle: { ...size(2), ...particle }, ...overrides });
const fire = colors("#ffffff", "#ffb030", "#c02010");
const builtins = ["soft", "circle", "square", "spark", "star", "ring", "smoke", "flame"];

/** One effect for each way of drawing. Each is well under way at 500 ms. */
export const LOOKS = {
  discs: effect([spray({ ...fire, ...size(4, 1), ...opacity(1, 0.2) }, { ...burst(150), lifetimeSpread: 400 })]),
  tiny: effect([spray({ ...size(0.12), sizeSpread: 0.6 }, burst(900))]),
  stretch: effect([spray({ ...fire, ...size(1), stretch: 5 }), spray({ ...size(0.6), streakMs: 200 }, { name: "b" })]),
  sprite: effect([spray({ sprite: "fx/sheet", ...size(4), rotation: 200, angleSpread: 60, ...fire }, burst(14))]),
  flipbook: effect([
    spray({ sprite: "fx/sheet.png", spriteGrid: [2, 2], sizeSpread: 0.9, stretch: 1.5 }, { lifetimeSpread: 480 }),
  ]),
  builtins: effect(
    builtins.map((sprite) =>
      spray({ sprite, ...size(3), sizeSpread: 0.7, angleSpread: 90 }, { name: sprite, ...burst(4) }),
    ),
  ),
  confetti: effect([
    spray({
      sprite: "square",
      blend: "alpha",
      palette: ["#f33", "#3f3", "#48f"],
      aspect: 0.6,
      tumble: 400,
      rotation: 90,
    }),
  ]),
  smoke: effect([
    spray({ ...fire, ...size(7), intensity: 2.5 }, { speed: 25, ...burst(15) }),
    spray(
      { sprite: "smoke", blend: "alpha", ...colors("#445"), ...size(6), ...opacity(0.7) },
      { name: "b", ...burst(15) },
    ),
    spray({ ...colors("#40c0ff"), ...size(1.5), blend: "alpha", intensity: 3 }, { name: "c" }),
  ]),
  glow: effect([spray({ ...colors("#50a0ff"), ...size(1), glow: 0.6, glowSize: 5, intensity: 4, twinkle: 0.7 })]),
  ribbons: effect([
    spray({ ...fire, ...size(1.5), trailMs: 400 }, { ...burst(10), forces: { gravity: 90, vortex: 120 } }),
    spray({ ...colors("#4080ff"), trailMs: 300, blend: "alpha" }, { name: "b", ...burst(6), forces: { orbit: 200 } }),
  ]),
  flat: effect([
    spray({ sprite: "ring", plane: "xz", ...size(5, 35), ...colors("#60d0ff") }, { ...burst(1), speed: 0 }),
    spray({ plane: "yz", ...size(6), ...fire }, { name: "b", ...burst(4) }),
  ]),
  loop: effect(
    [
      spray(
        { ...fire, ...opacity(0.8, 0) },
        { ...rate(333.3), forces: { turbulence: { amplitude: 90, scale: 0.06 } } },
      ),
    ],
    { loop: true },
  ),
};

export const erosion = (from, to = from) => ({ erodeCurve: { interp: "linear", from, to } });

/** One beam across the field, which lasts a second. */
export const beam = (line = {}, overrides = {}) =>
  emitter({ name: "beam", ...burst(1), beam: { from: [10, 30, 0], to: [90, 60, 0], width: 6, ...line }, ...overrides });

/** A strip along an arch, which is whole at 500 ms. */
export function arch(particle = {}, overrides = {}) {
  const stops = [
    [15, 25, 0],
    [50, 80, 0],
    [85, 30, 0],
  ];
  const path = stops.map((position, index) => ({ atMs: index * 250, position }));
  const look = { strip: true, ...size(3), ...particle };
  return emitter({ name: "arch", ...rate(60), speed: 0, path, pathSmooth: true, particle: look, ...overrides });
}

const burning = {
  ...erosion(0, 0.8),
  erodeEdge: { color: "#ff8020", width: 0.1 },
  ramp: colors("#401008", "#ff9010", "#fff4b0").colorGradient,
  warp: { amount: 0.1, speed: 1.5 },
  cellBlend: true,
  additive: 0.4,
};
const volume = { sprite: "billow", spriteGrid: [4, 4], ...size(7), sizeSpread: 0.6, angleSpread: 40 };

/** The same for what has a material or is a strip. In 3D, `mixed` changes batch at nearly every quad. */
export const SHADED_LOOKS = {
  mixed: effect([
    spray(volume, { ...burst(12), material: burning, lifetimeSpread: 300 }),
    spray({ ...colors("#40c0ff") }, { name: "discs", material: { additive: 0.5 } }),
    spray({ sprite: "star", blend: "alpha" }, { name: "stars", ...burst(12) }),
    spray(
      { ...size(4), ...colors("#80ff60") },
      { name: "holes", ...burst(8), material: { ...erosion(0.3), erodeMap: "cells" } },
    ),
  ]),
  map: effect([
    spray(
      { sprite: "square", blend: "alpha", ...size(7), sizeSpread: 0.9 },
      { ...burst(10), material: { ...erosion(0.2), erodeMap: "fx/sheet", erodeSoftness: 0.4, erodeTile: [2, 3] } },
    ),
  ]),
  strips: effect([
    arch({ sprite: "flame", ...fire }, { material: { tile: [1, 3], scroll: [0, 1], ...erosion(0, 0.9) } }),
    beam({ jitter: 8, forks: 3, rejitterMs: 60, width: 2 }, { particle: { ...colors("#80c0ff"), glow: 0.5 } }),
    spray({ trailMs: 400, trailSprite: "fx/sheet", trailOnly: true }, { ...burst(5), forces: { vortex: 150 } }),
  ]),
};

/** Uses every kind of motion. */
export const RESTLESS = effect(
  [
    emitter({
      ...rate(120),
      shape: "disc",
      extent: { radius: 9, size: [1, 1, 1], innerRadius: 4, arc: [20, 300] },
      outward: true,
      spin: 140,
      lifetimeSpread: 300,
      speedSpread: 12,
      seed: 7,
      path: [
        { atMs: 0, position: [30, 60, 0] },
        { atMs: 900, position: [70, 50, 0] },
      ],
      forces: { radial: 9, vortex: 40, orbit: 30, attractors: [{ position: [50, 20, 0], strength: 35 }] },
      particle: { ...fire, sizeCurve: { interp: "ease-in-out", from: 2, to: 0 }, twinkle: 0.4, sizeSpread: 0.3 },
    }),
    emitter({ name: "splash", ...burst(3), shape: "sphere", lifetimeMs: 300 }),
    emitter({ name: "wake", ...rate(9), shape: "cone", lifetimeMs: 250, coneAngle: 40 }),
  ],
  {
    loop: true,
    forces: {
      gravity: 70,
      drag: 0.7,
      turbulence: { amplitude: 60, scale: 0.08 },
      turbulenceDrift: 0.5,
      colliders: [{ shape: "plane", position: [0, 30, 0], bounce: 0.5, friction: 0.1 }],
    },
    subEmitters: [
      { parent: "sparks", on: "death", trigger: "collision", emitter: "splash", inheritColor: true },
      { parent: "sparks", on: "step", emitter: "wake", inheritVelocity: 0.4, probability: 0.7 },
    ],
  },
);

export const bind = (fields) => ({ bindings: Object.entries(fields).map(([field, to]) => ({ field, to })) });

/** Has every kind of parameter, and bindings of its births, its forces and its look. */
export const DRIVEN = effect(
  [
    emitter({
      ...rate(200),
      lifetimeMs: 700,
      lifetimeSpread: 200,
      coneAngle: 90,
      forces: { wind: [0, 0, 0] },
      material: { cutoff: 0.1 },
      ...bind({
        "/emission/rate": "200 * heat",
        "/speed": "mix(10, 60, throttle) * (1 + 0.2 * noise(8 * time))",
        "/direction": "target - (50, 50)",
        "/forces/wind": "wind",
        "/particle/colorGradient": "team",
        "/material/cutoff": "0.1 * throttle",
      }),
    }),
    emitter({ name: "glow", ...burst(1), speed: 0, attached: true, ...bind({ "/particle/sizeCurve": "1 + heat" }) }),
    emitter({ name: "splash", ...burst(2), lifetimeMs: 200 }),
    emitter({ name: "wake", ...rate(300), perDistance: 0.5, lifetimeMs: 300 }),
  ],
  {
    loop: true,
    forces: { gravity: 120 },
    params: [
      { name: "throttle", default: 1, min: 0, max: 1 },
      { name: "heat", expr: "throttle * throttle" },
      { name: "target", point: [50, 90, 0] },
      { name: "wind", vector: [0, 0, 0] },
      { name: "team", color: "#ffffff" },
    ],
    subEmitters: [{ parent: "sparks", on: "death", trigger: "collision", emitter: "splash" }],
  },
);
