// The half of players.ts that runs in the browser.
import { ParticleSimulator, type ParticleSystem } from "particle-runtime";
import { ParticleCanvasPlayer } from "particle-runtime/canvas";
import { ParticleSystemPlayer } from "particle-runtime/three";
import { OrthographicCamera, Scene, WebGLRenderer } from "three";
import { plume, race, type Contender, type Results } from "./race.js";

const SIDE = 512;
const OPTIONS = { seed: 1, prewarm: true };

/** Reading a pixel makes the browser finish its drawing, which it would otherwise put off. */
function onCanvas(start: (context: CanvasRenderingContext2D) => Contender): Contender {
  const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  // Otherwise Chromium moves a canvas that is often read off the GPU.
  const context = canvas.getContext("2d", { willReadFrequently: false }) as CanvasRenderingContext2D;
  const play = start(context);
  return () => {
    const particles = play();
    context.getImageData(0, 0, 1, 1);
    return particles;
  };
}

function gradients(system: ParticleSystem): Contender {
  const simulator = new ParticleSimulator(system, OPTIONS);
  const scale = SIDE / system.field.width;
  return onCanvas((context) => () => {
    simulator.step(1000 / 60);
    context.clearRect(0, 0, SIDE, SIDE);
    context.globalCompositeOperation = "lighter";
    for (const { position, size, color, opacity } of simulator.capture()) {
      const [x, y, radius] = [position[0] * scale, SIDE - position[1] * scale, size * 0.02 * SIDE];
      const rgb = `${Math.round(color[0] * 255)},${Math.round(color[1] * 255)},${Math.round(color[2] * 255)}`;
      const gradient = context.createRadialGradient(x, y, 0, x, y, radius);
      gradient.addColorStop(0, `rgba(${rgb},${opacity})`);
      gradient.addColorStop(1, `rgba(${rgb},0)`);
      context.fillStyle = gradient;
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.fill();
    }
    return simulator.liveCount;
  });
}

function canvasPlayer(system: ParticleSystem): Contender {
  return onCanvas((context) => {
    const player = new ParticleCanvasPlayer(system, context, OPTIONS);
    return () => {
      player.update(1 / 60);
      return player.simulator.liveCount;
    };
  });
}

/** Without `submit`, it does all but the WebGL calls, which leaves what the player itself costs. */
function threePlayer(system: ParticleSystem, submit: boolean): Contender {
  const renderer = new WebGLRenderer();
  renderer.setSize(SIDE, SIDE);
  const player = new ParticleSystemPlayer(system, OPTIONS);
  const { points } = player;
  const [scene, camera] = [new Scene().add(points), new OrthographicCamera(0, 128, 128, 0, -1, 1)];
  const [gl, pixel] = [renderer.getContext(), new Uint8Array(4)];
  renderer.render(scene, camera);
  return () => {
    player.update(1 / 60);
    if (submit) {
      renderer.render(scene, camera);
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    } else {
      points.onBeforeRender(renderer, scene, camera, points.geometry, points.material, null as never);
    }
    return points.geometry.instanceCount;
  };
}

export function measure(count: number): Results {
  const system = plume(count, 2, false);
  const sprites = structuredClone(system);
  sprites.emitters[0].particle = { ...system.emitters[0].particle, sprite: "star", rotation: 90 };
  const contenders = {
    "a gradient a particle": gradients(system),
    "canvas player": canvasPlayer(system),
    "canvas player, turning sprites": canvasPlayer(sprites),
    "three.js player, before WebGL": threePlayer(system, false),
    "three.js player, drawn": threePlayer(system, true),
  };
  return race(contenders, 10);
}
