// Times contenders in turns, so that a busy moment hits them all alike. It runs in Node and in the browser.
import type { ParticleSystem } from "particle-runtime";

/** Plays one frame, and returns how many particles were in it. */
export type Contender = () => number;

export type Results = Record<string, { ms: number; particles: number }>;

const ROUNDS = 15;
const ROUND_MS = 100;

/** A loop that holds `count` particles, with gravity, and size and colour over life. */
export function plume(count: number, dimensions: 2 | 3, turbulence: boolean): ParticleSystem {
  const stops = [
    { color: "#ffffff", at: 0 },
    { color: "#ff9a1a", at: 0.4 },
    { color: "#801a00", at: 1 },
  ];
  return {
    dimensions,
    field: dimensions === 3 ? { width: 128, height: 128, depth: 128 } : { width: 128, height: 128 },
    durationMs: 1000,
    fps: 60,
    loop: true,
    forces: turbulence ? { gravity: 40, turbulence: { amplitude: 90, scale: 0.06 } } : { gravity: 40 },
    emitters: [
      {
        name: "plume",
        shape: "cone",
        position: [64, 14, dimensions === 3 ? 64 : 0],
        extent: { radius: 20, size: [1, 1, 1] },
        emission: { mode: "rate", rate: count },
        lifetimeMs: 1000,
        speed: 85,
        speedSpread: 25,
        direction: [0, 1, 0],
        coneAngle: 60,
        particle: {
          sizeCurve: { interp: "linear", from: 1.2, to: 0.4 },
          opacityCurve: { interp: "linear", from: 1, to: 0.1 },
          colorGradient: stops,
        },
      },
    ],
  };
}

export function median(times: number[]): number {
  return times.toSorted((a, b) => a - b)[times.length >> 1];
}

/** Each contender's median time for a frame. */
export function race(contenders: Record<string, Contender>, warmUpFrames: number): Results {
  const lanes = Object.entries(contenders).map(([name, play]) => ({ name, play, times: [] as number[], particles: 0 }));
  for (const lane of lanes) for (let frame = 0; frame < warmUpFrames; frame++) lane.play();
  for (let round = 0; round < ROUNDS; round++) {
    for (const lane of lanes) {
      const start = performance.now();
      let frames = 0;
      for (; performance.now() - start < ROUND_MS; frames++) lane.particles = lane.play();
      lane.times.push((performance.now() - start) / frames);
    }
  }
  return Object.fromEntries(lanes.map(({ name, times, particles }) => [name, { ms: median(times), particles }]));
}

/** The first contender is the one to beat. */
export function report(title: string, results: Results): void {
  console.log(title);
  const [baseline] = Object.values(results);
  for (const [name, result] of Object.entries(results)) {
    const ratio = result === baseline ? "" : `  ${(baseline.ms / result.ms).toFixed(1)}× as fast`;
    console.log(`  ${name.padEnd(32)}${result.ms.toFixed(3).padStart(9)} ms  ${result.particles} particles${ratio}`);
  }
}
