// A play's births, collisions and deaths.
import { mistake } from "../complaints.js";
import type { Play } from "../play.js";
import type { Vec3 } from "../system.js";
import { wasm } from "../wasm.js";

/** What can happen to a particle. */
export type EventKind = "birth" | "collision" | "death";

/** One thing that happened to one particle. Vectors are in the game's world. */
export interface ParticleEvent {
  kind: EventKind;
  /** Its emitter's name. */
  emitter: string;
  /** On the play's clock. */
  timeMs: number;
  /** The particle's, as `ids()` has it. */
  id: number;
  position: Vec3;
  /** In a collision, that with which it arrived. */
  velocity: Vec3;
  /** In a collision, the surface's. Otherwise it is zero. */
  normal: Vec3;
}

export type EventHandler = (event: ParticleEvent) => void;

/** The events of the last step. The simulator reuses it. */
export interface EventBuffer {
  readonly count: number;
  /**
   * 13 an event: its kind (0 birth, 1 collision, 2 death), its emitter's index, its time, its id, and then its
   * position, velocity and normal. It may be longer than what is in use.
   */
  readonly data: Float64Array;
}

/** A kind's number, and a function to call for it. */
export type Subscription = readonly [kind: number, handler: EventHandler];

const KINDS: readonly EventKind[] = ["birth", "collision", "death"];
const STRIDE = 13;
const NONE = new Float64Array(0);

function numberOf(kind: EventKind): number {
  const number = KINDS.indexOf(kind);
  if (number < 0) throw mistake("kind", kind, '"birth", "collision" or "death"');
  return number;
}

export class Events implements EventBuffer {
  count = 0;
  data = NONE;
  missed = false;
  /** It is replaced and never changed, so that a handler may add or remove others. */
  subscriptions: readonly Subscription[] = [];
  /** A bit for each kind that is wanted in the buffer alone. */
  listened = 0;
  readonly #play: Play;
  /** A bit for each kind that the simulator reports. */
  #reported = 0;

  constructor(play: Play) {
    this.#play = play;
  }

  listen(kinds: readonly EventKind[]): void {
    if (!Array.isArray(kinds)) throw mistake("kinds", kinds, 'a list, such as ["collision"]');
    this.want(
      this.subscriptions,
      kinds.reduce((mask, kind) => mask | (1 << numberOf(kind)), 0),
    );
  }

  on(kind: EventKind, handler: EventHandler): void {
    if (typeof handler !== "function") throw mistake("handler", handler, "a function");
    this.want([...this.subscriptions, [numberOf(kind), handler]], this.listened);
  }

  off(kind: EventKind, handler: EventHandler | undefined): void {
    const number = numberOf(kind);
    const kept = this.subscriptions.filter(([own, other]) => own !== number || (handler && other !== handler));
    this.want(kept, handler ? this.listened : this.listened & ~(1 << number));
  }

  want(subscriptions: readonly Subscription[], listened: number): void {
    this.subscriptions = subscriptions;
    this.listened = listened;
    const kinds = subscriptions.reduce((mask, [kind]) => mask | (1 << kind), listened);
    if (kinds === this.#reported) return;
    this.#reported = kinds;
    this.#play.placer.mindMount();
    wasm().call.play_listen(this.#play.steer(), kinds);
  }

  clear(): void {
    this.count = 0;
    this.missed = false;
  }

  /** Takes those of the step that has just been made, and calls their handlers. */
  deliver(): void {
    if (this.#reported === 0) return this.clear();
    const core = wasm();
    this.missed = core.call.play_events(core.port, this.#play.pointer) !== 0;
    this.count = core.integer(1);
    const length = this.count * STRIDE;
    if (length > this.data.length) this.data = new Float64Array(length * 2);
    const { doubles } = core;
    const first = core.integer(0) >> 3;
    for (let index = 0; index < length; index++) this.data[index] = doubles[first + index];
    if (this.count > 0 && this.subscriptions.length > 0) this.#callHandlers();
  }

  /** A handler that throws, or that steps the play, costs the others none of their events. */
  #callHandlers(): void {
    const errors: unknown[] = [];
    for (const event of Array.from({ length: this.count }, (_, index) => this.#read(index))) {
      for (const [kind, handler] of this.subscriptions) {
        try {
          if (KINDS[kind] === event.kind) handler(event);
        } catch (error) {
          errors.push(error);
        }
      }
    }
    if (errors.length > 0) throw errors[0];
  }

  #read(index: number): ParticleEvent {
    const { data } = this;
    const at = index * STRIDE;
    return {
      kind: KINDS[data[at]],
      emitter: this.#play.effect.emitterNames[data[at + 1]],
      timeMs: data[at + 2],
      id: data[at + 3],
      position: [data[at + 4], data[at + 5], data[at + 6]],
      velocity: [data[at + 7], data[at + 8], data[at + 9]],
      normal: [data[at + 10], data[at + 11], data[at + 12]],
    };
  }
}
