import type { ParticleSystem, Vec3 } from "particle-runtime";
import { ParticleSystemPlayer } from "particle-runtime/three";
import {
  EdgesGeometry,
  GridHelper,
  Group,
  LineBasicMaterial,
  LineSegments,
  PerspectiveCamera,
  PlaneGeometry,
  Scene,
  Vector3,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { FARTHEST, FILL, NEAREST, OUTLINE, type Player, type Stage, type StageOptions } from "./stage.js";

// The preview's camera.
const FIELD_OF_VIEW = 45;
const DIRECTION = new Vector3(1, 0.85, 1).normalize();

const NUDGE_RADIANS = Math.PI / 24;

export class Stage3d implements Stage {
  readonly #renderer = new WebGLRenderer({ antialias: true });
  readonly canvas = this.#renderer.domElement;
  readonly #camera = new PerspectiveCamera(FIELD_OF_VIEW);
  readonly #controls = new OrbitControls(this.#camera, this.canvas);
  readonly #scene = new Scene();
  /** A unit cube with a floor, scaled to the field. */
  readonly #field = new Group();
  readonly #walls: LineSegments[] = [];
  #player: ParticleSystemPlayer | undefined;
  /** Until the user moves the camera, it keeps the field framed. */
  #framing = true;
  #framedDistance = 1;

  constructor() {
    const line = { color: OUTLINE.color, opacity: OUTLINE.opacity * 0.7, transparent: true, depthWrite: false };
    const [square, material] = [new EdgesGeometry(new PlaneGeometry()), new LineBasicMaterial(line)];
    for (let side = 0; side < 6; side++) {
      const wall = new LineSegments(square, material);
      wall.position.setComponent(side >> 1, (side & 1) - 0.5);
      wall.lookAt(0, 0, 0);
      this.#walls.push(wall);
    }
    const floor = new GridHelper(1, 8);
    floor.material = new LineBasicMaterial({ ...line, opacity: OUTLINE.opacity / 3 });
    floor.position.y = -0.5;
    this.#scene.add(this.#field.add(...this.#walls, floor));
    this.#field.renderOrder = -1;
    this.canvas.title = "Drag to orbit, scroll to zoom, double-click to reset";
    this.#controls.addEventListener("start", () => (this.#framing = false));
    this.canvas.addEventListener("dblclick", () => this.fit());
  }

  get zoom(): number {
    return this.#framedDistance / this.#controls.getDistance();
  }

  load(system: ParticleSystem, options: StageOptions): Player {
    const player = new ParticleSystemPlayer(system, { ...options, depthTexture: "auto" });
    this.#field.visible = !options.scenery;
    this.#player?.points.removeFromParent();
    this.#player?.dispose();
    this.#scene.add(player.points);
    const { width, height, depth } = system.field;
    const size = new Vector3(width, height, depth ?? width);
    this.#framing ||= !size.equals(this.#field.scale);
    this.#field.scale.copy(size);
    this.#field.position.copy(size).divideScalar(2);
    return (this.#player = player);
  }

  locate(point: Vec3): Vec3 {
    return point;
  }

  fit(): void {
    this.#framing = true;
  }

  zoomBy(factor: number): void {
    this.#takeOver().dollyIn(1 / factor);
  }

  nudge(right: number, down: number): void {
    const controls = this.#takeOver();
    controls.rotateLeft(right * NUDGE_RADIANS);
    controls.rotateUp(down * NUDGE_RADIANS);
  }

  draw(width: number, height: number, background: string): void {
    if (this.canvas.width !== width || this.canvas.height !== height) this.#renderer.setSize(width, height, false);
    this.#camera.aspect = width / height;
    if (this.#framing) this.#frame();
    this.#camera.updateProjectionMatrix();
    // Only the far walls are outlined, so that no line runs in front of the effect.
    const eye = this.#camera.position.clone().sub(this.#field.position).divide(this.#field.scale);
    for (const wall of this.#walls) wall.visible = wall.position.dot(eye) < wall.position.lengthSq();
    this.#renderer.setClearColor(background);
    this.#renderer.render(this.#scene, this.#camera);
  }

  /** Hands the camera to the user, from where it would next be drawn. */
  #takeOver(): OrbitControls {
    if (this.#framing) this.#frame();
    this.#framing = false;
    return this.#controls;
  }

  /** Stands as close as it can with the field's eight corners in view. */
  #frame(): void {
    const camera = this.#camera;
    const { scale: size, position: centre } = this.#field;
    const right = new Vector3().crossVectors(camera.up, DIRECTION).normalize();
    const up = new Vector3().crossVectors(DIRECTION, right);
    const slope = Math.tan((FIELD_OF_VIEW * Math.PI) / 360) * FILL;
    let distance = 0;
    for (let bits = 0; bits < 8; bits++) {
      const corner = new Vector3(bits & 1, (bits >> 1) & 1, bits >> 2).multiply(size).sub(centre);
      const reach = Math.max(Math.abs(corner.dot(right)) / camera.aspect, Math.abs(corner.dot(up)));
      distance = Math.max(distance, reach / slope + corner.dot(DIRECTION));
    }
    camera.position.copy(centre).addScaledVector(DIRECTION, distance);
    camera.near = distance / 200;
    camera.far = distance * 50;
    this.#framedDistance = distance;
    this.#controls.minDistance = distance / NEAREST;
    this.#controls.maxDistance = distance / FARTHEST;
    this.#controls.target.copy(centre);
    this.#controls.update();
  }
}
