// Compiled systems, shared by every simulator that plays the same one.
import { MATERIAL_FLOATS } from "./draw-list.js";
import { picturesAmong, type NamedPicture } from "./pictures.js";
import { Handle, MIB, Shelf } from "./shelf.js";
import type { Param, ParticleSystem } from "./system.js";
import { wasm } from "./wasm.js";

/** A sprite that the draw list indexes. */
export interface SpriteName {
  kind: "disc" | "builtin" | "named";
  name: string;
}

/** An emitter that draws meshes. */
export interface MeshLook {
  /** An index into the effect's meshes. */
  mesh: number;
  isOpaque: boolean;
}

/** What a parameter takes. */
export type ParamKind = "number" | "point" | "vector" | "color" | "derived";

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

/** Changes a number in an object that may be malformed. */
function mend(object: unknown, key: string, change: (value: number) => number): void {
  const record = object as Record<string, unknown> | null | undefined;
  if (typeof record?.[key] === "number") record[key] = change(record[key]);
}

function atLeastOne(value: number): number {
  return value > 0 ? Math.max(1, Math.round(value)) : value;
}

/** Games scale systems in code, and the results are seldom whole. It goes by path: a beam's `width` is a fraction. */
function rounded(json: string): string {
  const system: ParticleSystem | null = JSON.parse(json);
  for (const key of ["durationMs", "fps"]) mend(system, key, atLeastOne);
  for (const key of ["width", "height", "depth"]) mend(system?.field, key, atLeastOne);
  for (const emitter of Array.isArray(system?.emitters) ? system.emitters : []) {
    mend(emitter, "seed", (seed) => Math.round(Math.abs(seed)));
    mend(emitter?.emission, "count", Math.round);
    mend(emitter?.light, "max", atLeastOne);
  }
  return JSON.stringify(system);
}

function materialsOf(effect: number): Float32Array | undefined {
  const core = wasm();
  core.call.effect_materials(core.port, effect);
  const count = core.integer(1);
  return count > 1 ? new Float32Array(core.memory.buffer, core.integer(0), count * MATERIAL_FLOATS).slice() : undefined;
}

function kindOf(param: Param): ParamKind {
  if (param.point) return "point";
  if (param.vector) return "vector";
  if (param.color) return "color";
  return typeof param.expr === "string" ? "derived" : "number";
}

export class Effect {
  readonly dimensions: number;
  readonly emitters: number;
  /** The most particles that can be alive at once. */
  readonly projection: number;
  /** The most quads in a draw list. */
  readonly quads: number;
  /** The time by which a one-shot has finished, and a loop has reached its steady state. */
  readonly settledMs: number;
  readonly looping: boolean;
  readonly sprites: SpriteName[] = [];
  readonly pictures: NamedPicture[];
  /** The names of the meshes that the draw list indexes. */
  readonly meshes: string[] = [];
  /** In drawing order. */
  readonly meshLooks: MeshLook[] = [];
  /** A copy of the material table at the defaults, unless it has only the entry that stands for none. */
  readonly materials: Float32Array | undefined;
  readonly emitterNames: string[];
  readonly paramNames: string[];
  readonly paramKinds: ParamKind[];
  /** The pointer of each field of an emitter that is bound. */
  readonly boundFields: string[];
  /** Whether its births depend on what a game does. */
  readonly isDriven: boolean;
  /** Where it hangs from, and the scale that gives it its world size. */
  readonly anchor: Float64Array;
  readonly scale: number;
  readonly worldSpace: boolean;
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
    this.#json = rounded(key);
    this.#handle = new Handle((pointer) => {
      call.effect_free(pointer);
      if (cache.get(key) === this) cache.delete(key);
    });
    this.emitters = system?.emitters?.length ?? 0;
    const pointer = this.#build();
    this.projection = call.effect_projection(pointer);
    this.quads = call.effect_quads(pointer);
    this.settledMs = system.durationMs + call.effect_reach(pointer);
    this.looping = system.loop;
    this.dimensions = system.dimensions;
    for (let kind; (kind = KINDS[call.effect_sprite(port, pointer, this.sprites.length)]);) {
      this.sprites.push({ kind, name: wasm().receiveText() });
    }
    const names = this.sprites.filter(({ kind }) => kind === "named").map(({ name }) => name);
    this.pictures = picturesAmong(names, system);
    while (call.effect_mesh(port, pointer, this.meshes.length)) this.meshes.push(wasm().receiveText());
    while (call.effect_mesh_look(port, pointer, this.meshLooks.length)) {
      this.meshLooks.push({ mesh: wasm().integer(0), isOpaque: wasm().integer(1) === 1 });
    }
    this.materials = materialsOf(pointer);

    const emitters = system.emitters ?? [];
    this.emitterNames = emitters.map(({ name }) => name);
    this.paramNames = (system.params ?? []).map(({ name }) => name);
    this.paramKinds = (system.params ?? []).map(kindOf);
    this.boundFields = emitters.flatMap(({ bindings }) => bindings ?? []).map(({ field }) => field);
    this.isDriven = this.paramNames.length > 0 || emitters.some(({ perDistance }) => perDistance);
    this.worldSpace = Boolean(system.placement?.worldSpace);
    call.effect_placement(port, pointer);
    this.anchor = wasm().slots.slice(0, 3);
    this.scale = wasm().slots[3];
  }

  get pointer(): number {
    return this.#handle.use() || this.#build();
  }

  #build(): number {
    const weight = 4 * this.#json.length + (this.emitters + 1) * EMITTER_BYTES;
    return this.#handle.hold(compile(this.#json, explainObject), shelf, weight);
  }
}
