// The half of engines.ts that runs in the browser. With no GPU, drawing takes far longer than the main thread's part, so
// each frame is timed up to its last WebGL call, and then left to finish.
import { ParticleSimulator, type ParticleSystem } from "particle-runtime";
import { ParticleCanvasPlayer } from "particle-runtime/canvas";
import "particle-runtime/phaser";
import { ParticleEffect } from "particle-runtime/pixi";
import * as Phaser from "phaser";
import { Application, Container, Particle, ParticleContainer, Texture, type WebGLRenderer } from "pixi.js";
import { median, plume, type Results } from "./race.js";

interface Contender {
  /** Plays one frame, and returns how many particles were in it. */
  frame(): number;
  finish(): void;
}

const COUNT = 10_000;
const SIDE = 256;
const SCALE = SIDE / 128;
const STEP_MS = 1000 / 60;
const OPTIONS = { seed: 1, prewarm: true, autoUpdate: false };
const pixel = new Uint8Array(4);

/** In turns, so that a busy moment hits them all alike. */
async function race(contenders: Record<string, Contender>, warmUps: number, frames: number): Promise<Results> {
  const lanes = Object.entries(contenders).map(([name, own]) => ({ name, own, times: [] as number[], particles: 0 }));
  for (let frame = -warmUps; frame < frames; frame++) {
    for (const lane of lanes) {
      const start = performance.now();
      lane.particles = lane.own.frame();
      if (frame >= 0) lane.times.push(performance.now() - start);
      lane.own.finish();
      await new Promise((resolve) => setTimeout(resolve));
    }
  }
  return Object.fromEntries(lanes.map(({ name, times, particles }) => [name, { ms: median(times), particles }]));
}

function drain(gl: WebGLRenderingContext): () => void {
  return () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
}

function disc(): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const gradient = (context.fillStyle = context.createRadialGradient(8, 8, 0, 8, 8, 8));
  gradient.addColorStop(0, "#fff");
  gradient.addColorStop(1, "#fff0");
  context.fillRect(0, 0, 16, 16);
  return canvas;
}

async function startPixi(width: number, height: number): Promise<(stage: Container, step: () => number) => Contender> {
  const app = new Application();
  await app.init({ width, height, preference: "webgl", autoStart: false });
  const finish = drain((app.renderer as WebGLRenderer).gl);
  return (stage, step) => ({
    frame(): number {
      const particles = step();
      app.renderer.render(stage);
      return particles;
    },
    finish,
  });
}

async function startPhaser(
  width: number,
  height: number,
): Promise<{ scene: Phaser.Scene; frame(): void; finish(): void }> {
  const scene = await new Promise<Phaser.Scene>((resolve) => {
    const config = { type: Phaser.WEBGL, width, height, banner: false, audio: { noAudio: true } };
    const create = function (this: Phaser.Scene): void {
      resolve(this);
    };
    void new Phaser.Game({ ...config, render: { antialiasGL: false }, scene: { create } });
  });
  const { game } = scene;
  await new Promise(requestAnimationFrame);
  game.loop.sleep();
  let time = 0;
  const finish = drain((game.renderer as Phaser.Renderer.WebGL.WebGLRenderer).gl);
  return { scene, frame: () => game.step((time += STEP_MS), STEP_MS), finish };
}

/** What `plume` does, written by hand as a game would: gravity, and size, colour and opacity over life. */
function handWrittenPlume(): { container: ParticleContainer; step(): number } {
  const texture = Texture.from(disc());
  const dynamicProperties = { position: true, vertex: true, color: true, rotation: false };
  const container = new ParticleContainer({ texture, dynamicProperties, blendMode: "add" });
  const sparks = Array.from({ length: COUNT }, (_, index) => {
    const particle = container.addParticle(new Particle({ texture, anchorX: 0.5, anchorY: 0.5 }));
    return { particle, age: 1 + index / COUNT, vx: 0.5, vy: 0.5 };
  });
  const dt = STEP_MS / 1000;
  const step = (): number => {
    for (const spark of sparks) {
      const { particle } = spark;
      spark.age += dt;
      if (spark.age >= 1) {
        const [angle, speed] = [(Math.random() - 0.5) * 1.05, (60 + 50 * Math.random()) * SCALE];
        spark.age -= 1;
        spark.vx = Math.sin(angle) * speed;
        spark.vy = -Math.cos(angle) * speed;
        particle.x = (44 + 40 * Math.random()) * SCALE;
        particle.y = 114 * SCALE;
      }
      const { age } = spark;
      spark.vy += 40 * SCALE * dt;
      particle.x += spark.vx * dt;
      particle.y += spark.vy * dt;
      particle.scaleX = particle.scaleY = ((1.2 - 0.8 * age) * 2.56 * SCALE) / 8;
      const [early, late] = [Math.min(age / 0.4, 1), Math.max(age - 0.4, 0) / 0.6];
      const [red, green, blue] = [255 - 127 * late, 255 - 101 * early - 128 * late, 255 - 229 * early - 26 * late];
      particle.color = (((255 - 230 * age) << 24) | (blue << 16) | (green << 8) | red) >>> 0;
    }
    return COUNT;
  };
  return { container, step };
}

function stepper(effects: { update(dt: number): void; simulator: ParticleSimulator }[]): () => number {
  return () => effects.reduce((count, own) => (own.update(STEP_MS / 1000), count + own.simulator.liveCount), 0);
}

export async function inPixi(): Promise<Results> {
  const contend = await startPixi(SIDE, SIDE);
  const own = handWrittenPlume();
  const effect = new ParticleEffect(plume(COUNT, 2, false), { ...OPTIONS, x: SIDE / 2, y: SIDE / 2 });
  effect.scale.set(SCALE);
  const simulator = new ParticleSimulator(plume(COUNT, 2, false), OPTIONS);
  const contenders = {
    "ParticleContainer, by hand": contend(new Container({ children: [own.container] }), own.step),
    "the PixiJS player": contend(new Container({ children: [effect] }), stepper([effect.player])),
    "its step and draw list alone": {
      frame: () => (simulator.step(STEP_MS), simulator.frame({ pixelsPerUnit: SCALE }).quadCount),
      finish: () => {},
    },
    "an empty stage": contend(new Container(), () => 0),
  };
  return race(contenders, 70, 150);
}

export async function inPhaser(): Promise<Results> {
  const [theirs, ours] = [await startPhaser(SIDE, SIDE), await startPhaser(SIDE, SIDE)];
  theirs.scene.textures.addCanvas("disc", disc());
  const emitter = theirs.scene.add.particles(64 * SCALE, 114 * SCALE, "disc", {
    x: { min: -20 * SCALE, max: 20 * SCALE },
    quantity: Math.round(COUNT / 60),
    lifespan: 1000,
    speed: { min: 60 * SCALE, max: 110 * SCALE },
    angle: { min: -120, max: -60 },
    gravityY: 40 * SCALE,
    scale: { start: (1.2 * 2.56 * SCALE) / 8, end: (0.4 * 2.56 * SCALE) / 8 },
    alpha: { start: 1, end: 0.1 },
    color: [0xffffff, 0xff9a1a, 0x801a00],
    blendMode: "ADD",
  });
  const effect = ours.scene.add.particleEffect(SIDE / 2, SIDE / 2, plume(COUNT, 2, false), { seed: 1, prewarm: true });
  effect.setScale(SCALE);
  const contenders = {
    "Phaser's emitter": { ...theirs, frame: () => (theirs.frame(), emitter.getAliveParticleCount()) },
    "the Phaser player": { ...ours, frame: () => (ours.frame(), effect.player.simulator.liveCount) },
  };
  return race(contenders, 70, 150);
}

/** Six by five, each 600 pixels wide, looping from a different moment. */
export async function thirtyEffects(systems: ParticleSystem[]): Promise<Results> {
  const [width, height] = [3840, 2160];
  const places = Array.from({ length: 30 }, (_, index) => ({
    system: { ...systems[index % systems.length], loop: true },
    x: ((index % 6) + 0.5) * (width / 6),
    y: (Math.floor(index / 6) + 0.5) * (height / 5),
    startMs: 2000 + index * 137,
  }));
  const scale = 600 / systems[0].field.width;

  const onCanvas = (fill: "software" | "gpu"): Contender => {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const context = canvas.getContext("2d", { willReadFrequently: false }) as CanvasRenderingContext2D;
    const players = places.map(({ system, x, y, startMs }) => {
      const player = new ParticleCanvasPlayer(system, context, {
        seed: 1,
        fill,
        placement: { position: [x, y], scale },
      });
      return (player.seek(startMs), player);
    });
    const step = stepper(players);
    return {
      frame: () => (context.clearRect(0, 0, width, height), step()),
      finish: () => context.getImageData(0, 0, 1, 1),
    };
  };

  const inStage = places.map(({ system, x, y, startMs }) => {
    const effect = new ParticleEffect(system, { seed: 1, autoUpdate: false, x, y });
    effect.scale.set(scale);
    return (effect.player.seek(startMs), effect);
  });
  const contend = await startPixi(width, height);
  const phaser = await startPhaser(width, height);
  const inScene = places.map(({ system, x, y, startMs }) => {
    const { player } = phaser.scene.add.particleEffect(x, y, system, { seed: 1 }).setScale(scale);
    return (player.seek(startMs), player);
  });
  const countInScene = (): number => inScene.reduce((count, { simulator }) => count + simulator.liveCount, 0);
  const contenders = {
    "the canvas player, in software": onCanvas("software"),
    "the canvas player, on the GPU": onCanvas("gpu"),
    "the PixiJS player": contend(new Container({ children: inStage }), stepper(inStage.map(({ player }) => player))),
    "the Phaser player": { ...phaser, frame: () => (phaser.frame(), countInScene()) },
  };
  return race(contenders, 3, 11);
}
