// Whether a scene has lights of its own, which then light particles in place of the previews' sun.
import type { Camera, Light, Object3D } from "three";
import { ParticleLights } from "./lights.js";

/** For each scene, the light that was last found in it, so that a lit scene is not searched again. */
const found = new WeakMap<Object3D, Object3D>();

function isShownIn(object: Object3D | null, scene: Object3D): boolean {
  return object !== null && object.visible && (object === scene || isShownIn(object.parent, scene));
}

function findLight(object: Object3D, camera: Camera): Object3D | undefined {
  if (!object.visible || object instanceof ParticleLights) return undefined;
  if ((object as Light).isLight && camera.layers.test(object.layers)) return object;
  for (const child of object.children) {
    const light = findLight(child, camera);
    if (light) return light;
  }
  return undefined;
}

/** Those that effects have lent do not count. */
export function hasLights(scene: Object3D, camera: Camera): boolean {
  const known = found.get(scene);
  if (known && isShownIn(known, scene) && camera.layers.test(known.layers)) return true;
  const light = findLight(scene, camera);
  if (light) found.set(scene, light);
  return light !== undefined;
}
