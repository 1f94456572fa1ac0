// What lit particles are lit by: the scene's lights or the previews' daylight, and the effect's own lights.
import { Vector3, type Camera, type Light as SceneLight, type Matrix4, type Object3D, type Scene } from "three";
import { constants } from "../constants.js";
import { Light, LIGHT_FLOATS } from "../draw-list.js";
import type { Frame } from "../frame.js";
import { ParticleLights, scaleOf } from "./lights.js";

/** The most lights in a frame. */
export const OWN_LIGHTS = 8;

/** For each scene, the light that was last found in it, so that a lit scene is not searched again. */
const found = new WeakMap<Object3D, Object3D>();
const position = new Vector3();

function isShownIn(object: Object3D | null, scene: Object3D): boolean {
  return object !== null && object.visible && (object === scene || isShownIn(object.parent, scene));
}

function findLight(object: Object3D, camera: Camera): Object3D | undefined {
  if (!object.visible || object instanceof ParticleLights) return undefined;
  if ((object as SceneLight).isLight && camera.layers.test(object.layers)) return object;
  for (const child of object.children) {
    const light = findLight(child, camera);
    if (light) return light;
  }
  return undefined;
}

/** Those that effects have lent do not count. */
function hasLights(scene: Object3D, camera: Camera): boolean {
  const known = found.get(scene);
  if (known && isShownIn(known, scene) && camera.layers.test(known.layers)) return true;
  const light = findLight(scene, camera);
  if (light) found.set(scene, light);
  return light !== undefined;
}

export class Lighting {
  /** lit.frag.glsl describes them. */
  readonly uniforms = {
    ownLights: { value: new Float32Array(OWN_LIGHTS * LIGHT_FLOATS) },
    ownLightCount: { value: 0 },
    previewLight: { value: constants().daylight },
    skyShare: { value: 1 },
    isSceneLit: { value: false },
  };
  readonly usesScene: boolean;

  constructor(usesScene: boolean) {
    this.usesScene = usesScene;
  }

  /** `toView` takes the frame's space to the camera's. */
  takeLights({ lights, lightCount = 0 }: Frame, toView: Matrix4): void {
    const own = this.uniforms.ownLights.value;
    this.uniforms.ownLightCount.value = lightCount;
    if (!lights) return;
    own.set(lights);
    for (let at = 0; at < lightCount * LIGHT_FLOATS; at += LIGHT_FLOATS) {
      position.fromArray(own, at + Light.position).applyMatrix4(toView);
      position.toArray(own, at + Light.position);
      own[at + Light.radius] *= scaleOf(toView);
    }
  }

  takeScene(scene: Scene, camera: Camera): void {
    const isSceneLit = this.usesScene && hasLights(scene, camera);
    this.uniforms.isSceneLit.value = isSceneLit;
    // A shader of ours cannot read an environment map, so the previews' ambient light stands in for it.
    const environment = scene.environment ? (scene.environmentIntensity ?? 1) : 0;
    this.uniforms.skyShare.value = isSceneLit ? environment : 1;
  }
}
