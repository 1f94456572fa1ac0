// Which of many effects' lights get the few places that a scene has for them.
import { Light, LIGHT_FLOATS } from "./draw-list.js";
import type { Frame, FrameView } from "./frame.js";
import type { Player } from "./player.js";

/** Builds the frames of a player that hold its lights, and as little else as can be. */
export class LightSource {
  readonly #player: Player;
  /** For each emitter, whether it has no light. */
  readonly #unlit: boolean[];
  readonly #hidden: boolean[] = [];
  readonly #view: FrameView = { hidden: this.#hidden };

  /** Undefined if its effect has no light. */
  static of(player: Player): LightSource | undefined {
    const unlit = (player.simulator.system.emitters ?? []).map(({ light }) => !light);
    return unlit.includes(false) ? new LightSource(player, unlit) : undefined;
  }

  private constructor(player: Player, unlit: boolean[]) {
    this.#player = player;
    this.#unlit = unlit;
  }

  frame(): Frame {
    const { hidden, tint, simulator } = this.#player;
    for (let emitter = 0; emitter < this.#unlit.length; emitter++) {
      this.#hidden[emitter] = this.#unlit[emitter] || Boolean(hidden?.[emitter]);
    }
    this.#view.tint = tint;
    return simulator.frame(this.#view);
  }
}

/** Keeps the most important of the lights that it is offered: the brightest, by how much of the view each can fill. */
export class LightChoice {
  count = 0;
  /** The chosen ones, in the form of a frame's `lights`. */
  readonly lights: Float32Array;
  /** Where the viewer is. */
  readonly eye = new Float64Array(3);
  readonly #importances: Float64Array;

  constructor(places: number) {
    this.lights = new Float32Array(places * LIGHT_FLOATS);
    this.#importances = new Float64Array(places);
  }

  offer(light: Float32Array): void {
    const importances = this.#importances;
    let squaredDistance = 0;
    let brightness = 0;
    for (let axis = 0; axis < 3; axis++) {
      squaredDistance += (light[Light.position + axis] - this.eye[axis]) ** 2;
      brightness += light[Light.color + axis] * light[Light.intensity];
    }
    const importance = brightness / (1 + squaredDistance / light[Light.radius] ** 2);
    if (!(importance > 0)) return;
    let place = this.count;
    if (place < importances.length) {
      this.count++;
    } else {
      place = 0;
      for (let other = 1; other < importances.length; other++) {
        if (importances[other] < importances[place]) place = other;
      }
      if (!(importance > importances[place])) return;
    }
    importances[place] = importance;
    this.lights.set(light, place * LIGHT_FLOATS);
  }
}
