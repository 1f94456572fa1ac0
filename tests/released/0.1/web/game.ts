// A game written against release 0.1 of particle-runtime, which uses every export, option and member. It is frozen.
// It runs in a browser, with an effect at fx/system.json whose one sprite is "puff".
import * as THREE from "three";
import { EffectPool, loadEffect, parseSystem, ParticleSimulator } from "particle-runtime";
import type {
  Frame,
  FrameView,
  KindOptions,
  ParticleLook,
  ParticleSystem,
  Placement,
  Point,
  Poolable,
  PooledEffect,
  Quaternion,
  RenderParticle,
  SimulatorOptions,
  SpawnOptions,
  SpritePixels,
  Sprites,
  SpriteSource,
  Tint,
  Vec3,
} from "particle-runtime";
import { ParticleCanvasPlayer, type ParticleCanvasPlayerOptions } from "particle-runtime/canvas";
import { ParticleSystemPlayer, type ParticleSystemPlayerOptions } from "particle-runtime/three";
import { everything } from "./document.js";

function same<T>(actual: T, expected: T): void {
  const [found, wanted] = [JSON.stringify(actual), JSON.stringify(expected)];
  if (found !== wanted) throw new Error(`${found} is not ${wanted}`);
}

function near(actual: ArrayLike<number>, expected: number[], tolerance = 0.01): void {
  const found = Array.from(actual);
  const isNear = expected.every((value, index) => Math.abs(found[index] - value) <= tolerance);
  if (!isNear) throw new Error(`${found} is not near ${expected}`);
}

function thrown(action: () => unknown): string {
  try {
    action();
  } catch (error) {
    return (error as Error).message;
  }
  throw new Error("nothing was thrown");
}

/** Ten particles that leave the middle of a field of 100 a side at 10 units a second, along x, and live for 800 ms. */
function dart(particle: ParticleLook = {}): ParticleSystem {
  return {
    dimensions: 2,
    field: { width: 100, height: 100 },
    durationMs: 1000,
    fps: 10,
    loop: false,
    emitters: [
      {
        name: "dart",
        shape: "point",
        position: [50, 50, 0],
        extent: { radius: 1, size: [1, 1, 0] },
        emission: { mode: "burst", count: 10, atMs: 0 },
        lifetimeMs: 800,
        speed: 10,
        direction: [1, 0, 0],
        particle,
      },
    ],
  };
}

/** A loop that holds 80 particles. */
function spray(): ParticleSystem {
  const system = dart();
  const [emitter] = system.emitters;
  return { ...system, loop: true, emitters: [{ ...emitter, coneAngle: 360, emission: { mode: "rate", rate: 100 } }] };
}

const white: SpritePixels = { width: 2, height: 2, data: new Uint8Array(16).fill(255) };
const red: Tint = [1, 0, 0];
const RED = [255, 0, 0, 255];

function newContext(): CanvasRenderingContext2D {
  return Object.assign(document.createElement("canvas"), { width: 100, height: 100 }).getContext("2d")!;
}

function pixel(canvas: CanvasImageSource, x: number, y: number): number[] {
  const copy = newContext();
  copy.drawImage(canvas, 0, 0);
  return [...copy.getImageData(x, y, 1, 1).data];
}

/** Uses what both players have. `shown` is whether the middle of the field is lit. */
function steer(player: ParticleCanvasPlayer | ParticleSystemPlayer, shown: () => boolean): void {
  player.reset(3);
  same(shown(), true);
  player.hidden = [true];
  same(shown(), false);
  player.hidden = undefined;
  player.visible = false;
  same(shown(), false);
  player.visible = true;
  player.tint = [1, 1, 1, 0];
  same(shown(), false);
  near(player.tint, [1, 1, 1, 0]);
  player.tint = undefined;
  player.teleport({ position: [500, 500] });
  same(shown(), false);
  player.place({ position: [50, 50] });
  same(shown(), true);
  player.stop();
  player.seek(1200);
  same(player.isFinished, true);
  player.dispose();
}

export const checks: Record<string, () => void | Promise<void>> = {
  "a document of every key is parsed and played"() {
    const text = JSON.stringify(everything);
    same(parseSystem(text), everything);
    same(parseSystem(new TextEncoder().encode(`\uFEFF${text}`)), everything);
    same(new ParticleSimulator(everything).liveCount > 0, true);
    same(thrown(() => parseSystem(text.replace('"fps":30', '"fps":"x"'))).includes("/fps"), true);
  },

  async "an effect is loaded with its sprites"() {
    for (const url of ["fx/system.json", new URL("fx/system.json", location.href)]) {
      const loaded: { system: ParticleSystem; sprites: Sprites } = await loadEffect(url);
      const puff: SpriteSource = loaded.sprites["puff"];
      same(new ParticleSimulator(loaded.system).sprites(loaded.sprites)[1]?.width, puff.width);
      same(puff.height > 0, true);
    }
  },

  "a simulator steps, seeks and finishes"() {
    let completed = 0;
    const system = dart();
    const simulator = new ParticleSimulator(system, { onComplete: () => completed++ });
    simulator.step(400);
    const { position, velocity, color, size, opacity, stretch }: RenderParticle = simulator.capture()[0];
    const vectors: Vec3[] = [position, velocity, color];
    near([...vectors.flat(), size, opacity, stretch], [54, 50, 0, 10, 0, 0, 1, 1, 1, 1, 1, 1]);
    same([simulator.clockMs, simulator.liveCount, simulator.projectedCount], [400, 10, 10]);
    same(simulator.emitterCounts(), [10]);
    same([simulator.system === system, simulator.isNonEmpty, simulator.isFinished], [true, true, false]);
    simulator.seek(1200);
    simulator.reset();
    simulator.onComplete = () => (completed += 10);
    simulator.step(1200);
    same(completed, 11);
    simulator.dispose();
  },

  "a loop is seeded, warmed, limited and stopped"() {
    const play = (options: SimulatorOptions): ParticleSimulator => new ParticleSimulator(spray(), options);
    const simulator = play({ seed: 1, prewarm: true });
    simulator.reset(2);
    same(simulator.capture(), play({ seed: 2, prewarm: true }).capture());
    near([play({ periodic: true }).liveCount], [80], 1);
    near([play({ prewarm: true, emissionScale: 0.5 }).liveCount], [40], 5);
    same(play({ prewarm: true, maxParticles: 30 }).liveCount <= 30, true);
    simulator.maxParticles = 20;
    simulator.emissionScale = 0.5;
    simulator.step(2000);
    same([simulator.maxParticles, simulator.emissionScale, simulator.liveCount <= 20], [20, 0.5, true]);
    simulator.stop();
    simulator.step(1000);
    same(simulator.isFinished, true);
  },

  "a placement carries particles or leaves them behind"() {
    const points: Point[] = [[5, 6], { x: 5, y: 6 }, new THREE.Vector3(5, 6, 0), Float32Array.of(5, 6, 0)];
    const halfTurns: (number | Quaternion)[] = [Math.PI, [0, 0, 1, 0], new THREE.Quaternion(0, 0, 1, 0)];
    for (const position of points) {
      for (const rotation of halfTurns) {
        const placement: Placement = { position, rotation, scale: 2, anchor: [50, 50] };
        const simulator = new ParticleSimulator(dart(), { placement });
        simulator.step(500);
        near(simulator.capture()[0].position, [-5, 6, 0]);
        simulator.place({ position: [0, 0] });
        near(simulator.capture()[0].position, [-10, 0, 0]);
      }
    }
    const left = new ParticleSimulator(dart(), { leaveBehind: true });
    left.step(500);
    left.teleport({ position: [9, 9] });
    near(left.capture()[0].position, [55, 50, 0]);
  },

  "the draw list has its layout"() {
    const simulator = new ParticleSimulator(dart({ sprite: "tile" }));
    const view: FrameView = {
      pixelsPerUnit: 400,
      right: [1, 0, 0],
      up: { x: 0, y: 1, z: 0 },
      eye: [50, 50, 100],
      unitRadius: 3,
      tint: red,
      blend: "alpha",
      hidden: [false],
    };
    const { quadCount, quads, colors, uvs, batchCount, batches, bounds }: Frame = simulator.frame(view);
    same([quadCount, batchCount], [10, 1]);
    near(quads.subarray(16) satisfies Float32Array, [47, 53, 53, 47, 47, 47, 53, 53, 0, 0, 0, 0]);
    near(colors.subarray(64 + 48) satisfies Uint8Array, [...RED, ...RED]);
    near(uvs.subarray(32 + 28) satisfies Uint16Array, [0, 0, 65_535, 65_535]);
    near(batches satisfies Float32Array, [0, 10, 1, 1, 0, 1]);
    near(bounds satisfies Float64Array, [47, 47, 0, 53, 53, 0]);
    same(simulator.frame({ blend: "additive", hidden: [true] }).quadCount, 0);
    same(simulator.frame().quadCount, 10);

    const missing: string[] = [];
    const lacking = simulator.sprites({}, (name) => missing.push(name));
    same(lacking, [null, null]);
    same(missing, ["tile"]);
    same(simulator.sprites({ "tile.png": white })[1]?.data.length, 16);
  },

  "the canvas player draws"() {
    const context = newContext();
    const options: ParticleCanvasPlayerOptions = {
      sprites: { tile: white },
      tint: red,
      pixelRadius: 10,
      composite: "source-over",
      fit: true,
      clear: true,
      resolution: 0.5,
      seed: 1,
    };
    const player = new ParticleCanvasPlayer(dart({ sprite: "tile" }), context, options);
    player.update(0.5);
    same([pixel(context.canvas, 61, 44), pixel(context.canvas, 42, 50)], [RED, [0, 0, 0, 0]]);
    steer(player, () => {
      context.clearRect(0, 0, 100, 100);
      player.draw();
      return pixel(context.canvas, 50, 50)[3] > 0;
    });

    const offscreen = new OffscreenCanvas(100, 100);
    const placed = { placement: { position: [20, 30] }, tint: red };
    new ParticleCanvasPlayer(dart(), offscreen.getContext("2d")!, placed).update(0.5);
    same(pixel(offscreen, 25, 30), RED);
  },

  "the three.js player draws"() {
    const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
    renderer.setSize(100, 100, false);
    const camera = new THREE.OrthographicCamera(0, 100, 100, 0, 0, 10);
    camera.position.z = 1;
    const options: ParticleSystemPlayerOptions = {
      sprites: { tile: white },
      tint: red,
      pixelScale: 20,
      capacity: 4,
      blending: THREE.NormalBlending,
    };
    const player = new ParticleSystemPlayer(dart({ sprite: "tile" }), options);
    const mesh: THREE.Mesh<THREE.InstancedBufferGeometry, THREE.ShaderMaterial> = player.points;
    const scene = new THREE.Scene().add(mesh);
    const rendered = (x: number, y: number): number[] => {
      renderer.render(scene, camera);
      return pixel(renderer.domElement, x, y);
    };
    player.update(0.5);
    same(player.simulator.liveCount, 4);
    same([rendered(61, 44), rendered(42, 50)], [RED, [0, 0, 0, 255]]);
    steer(player, () => rendered(50, 50)[0] > 0);
    renderer.dispose();
  },

  "a pool reuses a game's own players"() {
    const events: string[] = [];
    const create = (): Poolable => {
      const simulator = new ParticleSimulator(dart());
      return {
        simulator,
        visible: true,
        tint: undefined,
        teleport: (placement: Placement) => simulator.teleport(placement),
        draw: () => void events.push("draw"),
        dispose: () => void events.push("dispose"),
      };
    };
    const pool: EffectPool = new EffectPool({ maxParticles: 1000, emissionScale: 1 });
    const kind: KindOptions = { preload: 1, priority: 0.5 };
    pool.add("dart", create, kind);
    const options: SpawnOptions = {
      position: [5, 6],
      rotation: Math.PI,
      scale: 2,
      tint: red,
      seed: 1,
      priority: 1,
      emissionScale: 1,
      onComplete: () => events.push("complete"),
    };
    const first: PooledEffect<Poolable> = pool.spawn("dart", options);
    pool.update(0.5);
    pool.draw();
    near(first.player.simulator.capture()[0].position, [-5, 6, 0]);
    near(first.player.tint!, [1, 0, 0]);
    same([pool.liveCount, pool.activeCount, pool.maxParticles, pool.emissionScale], [10, 1, 1000, 1]);
    pool.update(1);
    same([first.active, first.player.visible], [false, false]);

    pool.maxParticles = 5;
    pool.emissionScale = 0.9;
    const second = pool.spawn("dart");
    second.emissionScale = 0.5;
    same([second.player === first.player, pool.liveCount <= 5], [true, true]);
    second.release();
    same(pool.activeCount, 0);
    pool.dispose();
    same(events, ["draw", "complete", "dispose"]);
  },

  "a pool takes both players"() {
    const canvases = new EffectPool<ParticleCanvasPlayer>();
    canvases.add("dart", () => new ParticleCanvasPlayer(dart(), newContext(), { fit: false }));
    same(canvases.spawn("dart").player.isFinished, false);
    const meshes = new EffectPool<ParticleSystemPlayer>();
    meshes.add("dart", () => new ParticleSystemPlayer(dart()));
    same(meshes.spawn("dart").player.points.visible, true);
    same(thrown(() => meshes.spawn("absent")).includes("absent"), true);
  },
};
