// The lights that effects lend to a scene.
import { Frustum, Group, Matrix4, PointLight, Sphere, Vector3, type Camera, type Object3D } from "three";
import { mistake, warnOnce } from "../complaints.js";
import { Light, LIGHT_FLOATS } from "../draw-list.js";
import { LightChoice, type LightSource } from "../lights.js";
import { renderHook } from "./hook.js";

const MOST_LIGHTS = 64;

/** By each player's `points`. */
export const lightSources = new WeakMap<Object3D, LightSource>();

// Scratch, shared since drawing is synchronous.
const light = new Float32Array(LIGHT_FLOATS);
const reach = new Sphere();
const eye = new Vector3();
const matrix = new Matrix4();
const frustum = new Frustum();

/** The factor by which a matrix scales lengths: the geometric mean of its three. */
function scaleOf(transform: Matrix4): number {
  return Math.abs(Math.cbrt(transform.determinant()));
}

/**
 * A fixed number of point lights, which every player in the same scene shares. Add one to the scene, once. Each render
 * gives them to the most important of the effects' lights, and the rest stay in the scene at an intensity of 0, so no
 * shader is compiled again.
 */
export class ParticleLights extends Group {
  readonly lights: readonly PointLight[];
  readonly #choice: LightChoice;
  #camera: Camera | undefined;
  /** The first of its kind that the search has found. */
  #first: Object3D | undefined;

  constructor(count = 4) {
    super();
    if (!Number.isInteger(count) || count < 0 || count > MOST_LIGHTS) {
      throw mistake("count", count, `a whole number from 0 to ${MOST_LIGHTS}`);
    }
    this.lights = Array.from({ length: count }, () => new PointLight(0xffffff, 0, 1, 1));
    this.#choice = new LightChoice(count);
    this.add(
      renderHook((camera) => this.#update(camera)),
      ...this.lights,
    );
  }

  #update(camera: Camera): void {
    const choice = this.#choice;
    matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    frustum.setFromProjectionMatrix(matrix, camera.coordinateSystem, camera.reversedDepth);
    eye.setFromMatrixPosition(camera.matrixWorld).toArray(choice.eye);
    choice.count = 0;
    this.#camera = camera;
    this.#first = undefined;
    rootOf(this).traverseVisible(this.#visit);
    if (this.#first !== this) {
      warnOnce("a scene has two ParticleLights, so the second stays dark; add one, with as many lights as you want");
      choice.count = 0;
    }
    for (let index = 0; index < this.lights.length; index++) {
      if (index < choice.count) this.#shine(this.lights[index], index * LIGHT_FLOATS);
      else this.lights[index].intensity = 0;
    }
  }

  readonly #visit = (object: Object3D): void => {
    if (object instanceof ParticleLights) this.#first ??= object;
    const source = lightSources.get(object);
    if (!source || !this.#camera?.layers.test(object.layers)) return;
    const { lights, lightCount = 0 } = source.frame();
    if (!lights) return;
    for (let at = 0; at < lightCount * LIGHT_FLOATS; at += LIGHT_FLOATS) {
      reach.center.fromArray(lights, at + Light.position).applyMatrix4(object.matrixWorld);
      reach.radius = lights[at + Light.radius] * scaleOf(object.matrixWorld);
      if (!frustum.intersectsSphere(reach)) continue;
      for (let index = Light.color; index < LIGHT_FLOATS; index++) light[index] = lights[at + index];
      reach.center.toArray(light, Light.position);
      light[Light.radius] = reach.radius;
      this.#choice.offer(light);
    }
  };

  #shine(lent: PointLight, at: number): void {
    const { lights } = this.#choice;
    lent.position.fromArray(lights, at + Light.position).applyMatrix4(matrix.copy(this.matrixWorld).invert());
    lent.updateMatrixWorld();
    lent.color.fromArray(lights, at + Light.color);
    lent.distance = lights[at + Light.radius];
    lent.intensity = Math.PI * lights[at + Light.intensity] * lent.distance;
  }
}

function rootOf(object: Object3D): Object3D {
  return object.parent ? rootOf(object.parent) : object;
}
