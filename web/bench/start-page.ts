// The half of start.ts that runs in the browser. A spawn is a new player, a step and a render.
import { warmUp, type ParticleSystem, type Poolable } from "particle-runtime";
import { ParticleEffect } from "particle-runtime/pixi";
import { ParticleSystemPlayer } from "particle-runtime/three";
import { Application, type WebGLRenderer as PixiRenderer } from "pixi.js";
import { PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { median } from "./race.js";

export interface Costs {
  warmUp: number;
  first: number;
  later: number;
}

interface Game {
  gl: WebGLRenderingContext;
  create(): Poolable;
  render(): void;
}

const SIDE = 128;

async function inPixi(system: ParticleSystem): Promise<Game> {
  const app = new Application();
  await app.init({ width: SIDE, height: SIDE, preference: "webgl", autoStart: false });
  const create = (): Poolable =>
    app.stage.addChild(new ParticleEffect(system, { x: 64, y: 64, autoUpdate: false })).player;
  return { gl: (app.renderer as PixiRenderer).gl, create, render: () => app.render() };
}

function inThree(system: ParticleSystem): Game {
  const renderer = new WebGLRenderer();
  const [scene, camera] = [new Scene(), new PerspectiveCamera()];
  renderer.setSize(SIDE, SIDE);
  camera.position.set(50, 50, 200);
  const create = (): Poolable => {
    const player = new ParticleSystemPlayer(system);
    scene.add(player.points);
    return player;
  };
  return { gl: renderer.getContext(), create, render: () => renderer.render(scene, camera) };
}

export async function measure(host: "pixi" | "three", system: ParticleSystem, isWarmed: boolean): Promise<Costs> {
  const { gl, create, render } = host === "pixi" ? await inPixi(system) : inThree(system);
  /** The game's own frames, after which the GPU is idle. */
  const idle = async (): Promise<void> => {
    for (let frame = 0; frame < 5; frame++) {
      render();
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      await new Promise(requestAnimationFrame);
    }
  };
  await idle();
  const started = performance.now();
  if (isWarmed) await warmUp({ players: [create], render });
  const warming = performance.now() - started;
  const times: number[] = [];
  while (times.length < 12) {
    await idle();
    const start = performance.now();
    const player = create();
    player.simulator.step(1000 / 60);
    render();
    times.push(performance.now() - start);
    // As in a pool, so that a later spawn finds its shaders and its sprites still there.
    player.visible = false;
  }
  return { warmUp: warming, first: times[0], later: median(times.slice(1)) };
}
