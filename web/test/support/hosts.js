// Runs in the browser. Draws one frame of an effect, as the preview frames it, with each of the players.
import * as game from "./game.js";

const started = new Map();

async function once(key, start) {
  if (!started.has(key)) started.set(key, await start());
  return started.get(key);
}

/** Its canvas keeps its picture only until the task ends. */
export async function nodeRenderer(name, options = {}) {
  const { WebGPURenderer } = await import("three/webgpu");
  const forceWebGL = name === "three-webgpu-on-webgl";
  const renderer = await new WebGPURenderer({ forceWebGL, ...options }).init();
  if (Boolean(renderer.backend.isWebGLBackend) !== forceWebGL) throw new Error("three.js chose another back end");
  return renderer;
}

function onCanvas(host, { system, options, side, background, seconds }) {
  const context = game.context(side, side, background);
  const fill = host === "canvas" ? "software" : "gpu";
  const player = new game.ParticleCanvasPlayer(system, context, { ...options, fill, clear: false });
  if (player.fill !== fill) throw new Error(`The canvas player fills in ${player.fill}`);
  context.fillRect(0, 0, side, side);
  player.update(seconds);
  player.dispose();
  return context.canvas.toDataURL();
}

async function inEngine(host, { system, options, side, background, seconds }) {
  const { startEngine } = await game.engines();
  const engine = await once(host + side + background, () =>
    startEngine(host, { width: side, height: side, background }),
  );
  const { width, height } = system.field;
  const placement = { anchor: [width / 2, height / 2] };
  const effect = engine.add(system, side / 2, side / 2, { ...options, placement });
  engine.scale(effect, side / width, side / height);
  effect.player.update(seconds);
  engine.render();
  effect.destroy();
  return engine.canvas.toDataURL();
}

async function inThree(host, { system, options, side, background, seconds, isFromFront }) {
  const isNode = host.startsWith("three-webgpu");
  const { ParticleBatch, ParticleCompute, ParticleSystemPlayer } = isNode
    ? await import("particle-runtime/three-webgpu")
    : game;
  const scene = new game.THREE.Scene();
  const camera = game.previewCamera(isFromFront ? 2 : system.dimensions);
  const renderer = isNode ? await once(host, () => nodeRenderer(host)) : game.renderer(side, background);
  const compute = host.endsWith("compute") ? await once("compute", () => new ParticleCompute(renderer)) : undefined;
  const player = new ParticleSystemPlayer(system, { ...options, compute });
  // Its own transform must make no difference.
  const batch = host === "three-batch" ? new ParticleBatch(options).translateX(7).rotateY(1) : undefined;
  scene.add(batch?.attach(player.points) ?? player.points);
  player.update(seconds);
  if (isNode) {
    // This blends in sRGB, as the previews do.
    const { DirectRenderPipeline } = await import("three/webgpu");
    const pipeline = await once(`${host} pipeline`, () => new DirectRenderPipeline(renderer));
    renderer.setSize(side, side, false);
    scene.background = new game.THREE.Color(background);
    pipeline.render(scene, camera);
  } else {
    renderer.render(scene, camera);
  }
  if (player.computed?.fallback) throw new Error(player.computed.fallback);
  // Nothing is disposed of, or three.js would compile the shaders again for each picture.
  return renderer.domElement.toDataURL();
}

/** Returns the picture as a data URL. */
export async function drawWith(host, shot) {
  if (host.startsWith("canvas")) return onCanvas(host, shot);
  return host.startsWith("three") ? inThree(host, shot) : inEngine(host, shot);
}
