// Runs in the browser.
import * as THREE from "three";

export * from "particle-runtime";
export * from "particle-runtime/canvas";
export * from "particle-runtime/three";
export { THREE };
export * from "./gpu-calls.js";

/** These load whole engines, which most tests do not need. */
export const engines = () => import("./engines.js");
export const hosts = () => import("./hosts.js");

export function context(width = 100, height = width, background = undefined) {
  const made = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  if (background) {
    made.fillStyle = background;
    made.fillRect(0, 0, width, height);
  }
  return made;
}

let shared;

export function renderer(side, background = "#000000") {
  shared ??= new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
  shared.setSize(side, side, false);
  shared.setClearColor(background);
  return shared;
}

/** The preview's camera for a field of 100 a side. */
export function previewCamera(dimensions) {
  if (dimensions === 2) return new THREE.OrthographicCamera(0, 100, 100, 0, -200, 200);
  const camera = new THREE.PerspectiveCamera(45, 1, 1, 2000);
  camera.position.set(1, 0.85, 1);
  camera.lookAt(0, 0, 0);
  let distance = 0;
  for (const corner of [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => [1, 2, 4].map((bit) => (bits & bit ? 50 : -50)))) {
    const { x, y, z } = new THREE.Vector3(...corner).applyQuaternion(camera.quaternion.clone().invert());
    distance = Math.max(distance, Math.max(Math.abs(x), Math.abs(y)) / Math.tan(Math.PI / 8) + z);
  }
  camera.position.setLength(distance).addScalar(50);
  return camera;
}

export function pixels(canvas) {
  const copy = context(canvas.width, canvas.height);
  copy.drawImage(canvas, 0, 0);
  return copy.getImageData(0, 0, canvas.width, canvas.height).data;
}

export function pixel(canvas, x, y) {
  const at = (y * canvas.width + x) * 4;
  return [...pixels(canvas).subarray(at, at + 4)];
}

/** The left, top, right and bottom of what is not black, or null. */
export function extent(canvas) {
  const data = pixels(canvas);
  const box = [Infinity, Infinity, -1, -1];
  for (let at = 0; at < data.length; at += 4) {
    if ((data[at] | data[at + 1] | data[at + 2]) === 0) continue;
    const [x, y] = [(at / 4) % canvas.width, Math.floor(at / 4 / canvas.width)];
    box.splice(0, 4, Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x + 1), Math.max(box[3], y + 1));
  }
  return box[2] < 0 ? null : box;
}

/** A game's usual chain of passes. `bloom` is its strength, and `target` the options of its render targets. */
export async function composer(own, scene, camera, { bloom = 0, target = undefined } = {}) {
  const names = ["EffectComposer", "RenderPass", "UnrealBloomPass", "OutputPass"];
  const modules = names.map((name) => import(`/node_modules/three/examples/jsm/postprocessing/${name}.js`));
  const { EffectComposer, RenderPass, UnrealBloomPass, OutputPass } = Object.assign(
    {},
    ...(await Promise.all(modules)),
  );
  const size = own.getSize(new THREE.Vector2());
  const made = new EffectComposer(own, target && new THREE.WebGLRenderTarget(size.x, size.y, target));
  made.addPass(new RenderPass(scene, camera));
  if (bloom) made.addPass(new UnrealBloomPass(size, bloom, 0.4, 1));
  made.addPass(new OutputPass());
  return made;
}
