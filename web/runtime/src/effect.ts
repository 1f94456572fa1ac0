// Compiled systems, shared by every simulator that plays the same one.
import { Handle, MIB, Shelf } from "./shelf.js";
import type { ParticleSystem } from "./system.js";
import { wasm } from "./wasm.js";

/** A sprite that the draw list indexes. */
export interface SpriteName {
  kind: "disc" | "builtin" | "named";
  name: string;
}

/** The bytes of one emitter's tables. */
export const EMITTER_BYTES = 32_000;

const KINDS = [undefined, "disc", "builtin", "named"] as const;
const shelf = new Shelf(16 * MIB);
const cache = new Map<string, Effect>();

/** Returns the address of the effect, or throws what is wrong with it. */
export function compile(json: string, explain: (problems: string) => string): number {
  const core = wasm();
  core.sendText(json);
  const pointer = core.call.effect_new(core.port);
  if (pointer === 0) throw malformed(explain(core.receiveText()));
  return pointer;
}

export function malformed(problems: string): Error {
  return new Error(`Malformed particle system: ${problems}`);
}

/** A line and column mean nothing in JSON that was made from an object. */
function explainObject(problems: string): string {
  return problems
    .replace(/ at line \d+ column \d+$/, "")
    .replace("invalid type: null,", "invalid type: null, NaN or Infinity,");
}

/** Games scale systems in code, and the results are seldom whole. */
function rounded(key: string, value: unknown): unknown {
  if (typeof value !== "number") return value;
  if (key === "seed") return Math.round(Math.abs(value));
  if (key === "count") return Math.round(value);
  const atLeastOne = ["width", "height", "depth", "durationMs", "fps"].includes(key);
  return atLeastOne && value > 0 ? Math.max(1, Math.round(value)) : value;
}

export class Effect {
  readonly emitters: number;
  /** The most particles that can be alive at once. */
  readonly projection: number;
  /** The time by which a one-shot has finished, and a loop has reached its steady state. */
  readonly settledMs: number;
  readonly looping: boolean;
  readonly sprites: SpriteName[] = [];
  readonly #json: string;
  readonly #handle: Handle;

  /** The key is the content, since games change a system in place and play it again. */
  static of(system: ParticleSystem): Effect {
    if (typeof system !== "object")
      throw malformed(`/: expected the parsed object, not a value of type ${typeof system}`);
    const key = JSON.stringify(system);
    let effect = cache.get(key);
    if (!effect) cache.set(key, (effect = new Effect(key, system)));
    return effect;
  }

  private constructor(key: string, system: ParticleSystem) {
    const { call, port } = wasm();
    this.#json = JSON.stringify(JSON.parse(key), rounded);
    this.#handle = new Handle((pointer) => {
      call.effect_free(pointer);
      if (cache.get(key) === this) cache.delete(key);
    });
    this.emitters = system?.emitters?.length ?? 0;
    const pointer = this.#build();
    this.projection = call.effect_projection(pointer);
    this.settledMs = system.durationMs + call.effect_reach(pointer);
    this.looping = system.loop;
    for (let kind; (kind = KINDS[call.effect_sprite(port, pointer, this.sprites.length)]);) {
      this.sprites.push({ kind, name: wasm().receiveText() });
    }
  }

  get pointer(): number {
    return this.#handle.use() || this.#build();
  }

  #build(): number {
    const weight = 4 * this.#json.length + (this.emitters + 1) * EMITTER_BYTES;
    return this.#handle.hold(compile(this.#json, explainObject), shelf, weight);
  }
}
