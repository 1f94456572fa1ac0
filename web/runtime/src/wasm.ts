// The one instance of the WebAssembly module. crates/particle-wasm documents each function and its slots.
import { compileBase64 } from "./base64.js";

type Pointer = number;

interface Exports {
  memory: WebAssembly.Memory;
  port_new(): Pointer;
  port_slots(port: Pointer): Pointer;
  port_bytes(port: Pointer, length: number): Pointer;
  port_samples(port: Pointer, count: number): Pointer;
  port_places(port: Pointer, floats: number): Pointer;
  effect_new(port: Pointer): Pointer;
  effect_free(effect: Pointer): void;
  effect_projection(effect: Pointer): number;
  effect_quads(effect: Pointer): number;
  effect_reach(effect: Pointer): number;
  effect_placement(port: Pointer, effect: Pointer): void;
  effect_aim(port: Pointer, effect: Pointer): void;
  effect_materials(port: Pointer, effect: Pointer): void;
  effect_sprite(port: Pointer, effect: Pointer, index: number): number;
  effect_mesh(port: Pointer, effect: Pointer, index: number): number;
  effect_mesh_look(port: Pointer, effect: Pointer, index: number): number;
  mesh_path(port: Pointer): number;
  builtin_mesh(port: Pointer): number;
  fitted_mesh(port: Pointer, vertices: number, triangles: number): number;
  sprite_paths(port: Pointer): number;
  builtin_pixels(port: Pointer): number;
  play_new(effect: Pointer, seed: number, given: boolean, cap: number, flags: number): Pointer;
  play_save(port: Pointer, play: Pointer): void;
  play_load(port: Pointer, play: Pointer): void;
  play_free(play: Pointer): void;
  play_advance(port: Pointer, play: Pointer, absolute: boolean): void;
  play_reset(play: Pointer, seed: number, given: boolean): void;
  play_stop(play: Pointer): void;
  play_resume(play: Pointer): void;
  play_stopped(play: Pointer): number;
  play_place(port: Pointer, play: Pointer, teleport: boolean, mountMoves: boolean, isFlat: boolean): number;
  play_inherit(port: Pointer, play: Pointer): void;
  play_uneven(play: Pointer): number;
  follow_pose(port: Pointer, hasMatrix: boolean): void;
  play_unknown(port: Pointer, play: Pointer, isEmitter: boolean): void;
  play_set(port: Pointer, play: Pointer, param: number): number;
  play_unset(play: Pointer, param: number): void;
  play_get(port: Pointer, play: Pointer, param: number): number;
  play_emit(port: Pointer, play: Pointer, emitter: number): number;
  play_listen(play: Pointer, kinds: number): void;
  play_events(port: Pointer, play: Pointer): number;
  play_ids(port: Pointer, play: Pointer): void;
  surface_new(): Pointer;
  surface_free(surface: Pointer): void;
  surface_fill(port: Pointer, surface: Pointer, isDepth: boolean): number;
  colliders_clear(port: Pointer): void;
  colliders_add(port: Pointer, shape: number, surface: Pointer): void;
  play_colliders(port: Pointer, play: Pointer, replace: boolean, emitters: number): number;
  play_limit(port: Pointer, play: Pointer, cap: number): void;
  play_live(play: Pointer, emitter: number): number;
  play_finished(play: Pointer): number;
  play_capture(port: Pointer, play: Pointer): void;
  play_draw(
    port: Pointer,
    play: Pointer,
    perspective: boolean,
    alpha: boolean,
    meshes: boolean,
    scenery: boolean,
    hidden: number,
  ): void;
  play_bounds(port: Pointer, play: Pointer): void;
  compute_new(port: Pointer, effect: Pointer, seed: number, given: boolean, cap: number, flags: number): Pointer;
  compute_hindrance(port: Pointer, play: Pointer, emitter: number): void;
  compute_work(port: Pointer, play: Pointer, kind: number): number;
  compute_captured(port: Pointer, play: Pointer): void;
  compute_recall(play: Pointer): void;
  atlas_pack(port: Pointer): void;
  atlas_paint(port: Pointer, width: number, height: number): void;
  batch_new(): Pointer;
  batch_begin_flat(batch: Pointer, hasDepth: boolean): void;
  batch_begin_sorted(port: Pointer, batch: Pointer): void;
  batch_add(port: Pointer, batch: Pointer, play: Pointer, meshes: number, hasQuads: boolean): void;
  batch_finish(port: Pointer, batch: Pointer): void;
  batch_texels(batch: Pointer, count: number): Pointer;
}

/** The bits of `play_new`'s flags. */
export const Flag = { prewarm: 1, periodic: 2, leaveBehind: 4, worldSpace: 8, stopped: 16 } as const;

const SLOTS = 32;

export class Wasm {
  readonly module: WebAssembly.Module;
  readonly call: Exports;
  readonly port: Pointer;
  #slots = new Float64Array(0);
  #memory = new Uint8Array(0);
  #floats = new Float32Array(0);
  #doubles = new Float64Array(0);

  constructor(module: WebAssembly.Module) {
    this.module = module;
    this.call = new WebAssembly.Instance(module).exports as unknown as Exports;
    this.port = this.call.port_new();
  }

  /** Any call may grow the memory, which empties every view of it, so ask again after each. */
  get memory(): Uint8Array<ArrayBuffer> {
    if (this.#memory.length === 0) this.#memory = new Uint8Array(this.call.memory.buffer);
    return this.#memory;
  }

  /** The same memory. */
  get floats(): Float32Array {
    if (this.#floats.length === 0) this.#floats = new Float32Array(this.memory.buffer);
    return this.#floats;
  }

  /** The same memory. */
  get doubles(): Float64Array {
    if (this.#doubles.length === 0) this.#doubles = new Float64Array(this.memory.buffer);
    return this.#doubles;
  }

  get slots(): Float64Array {
    if (this.#slots.length === 0) {
      this.#slots = new Float64Array(this.memory.buffer, this.call.port_slots(this.port), SLOTS);
    }
    return this.#slots;
  }

  /** A result that is an address or a count. */
  integer(slot: number): number {
    return this.slots[slot] | 0;
  }

  send(bytes: ArrayLike<number>): void {
    const address = this.call.port_bytes(this.port, bytes.length);
    this.memory.set(bytes, address);
  }

  sendText(text: string): void {
    this.send(new TextEncoder().encode(text));
  }

  receive(): Uint8Array {
    return this.memory.slice(this.integer(0), this.integer(0) + this.integer(1));
  }

  receiveText(): string {
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(this.receive());
  }
}

/** Where the module can be had. Each of the package's entries gives one of these. */
export const origin: { base64?: string; url?: string } = {};

let instance: Wasm | undefined;

export function isStarted(): boolean {
  return instance !== undefined;
}

/** Does nothing if the module has been started meanwhile. */
export function startWith(module: WebAssembly.Module): Wasm {
  return (instance ??= new Wasm(module));
}

function startInline(): Wasm {
  if (origin.base64) return startWith(compileBase64(origin.base64));
  throw new Error(
    'The lean imports of particle-runtime fetch their simulator, so first await warmUp() or loadEffect(); or import without "/lean"',
  );
}

/** Starts the module on first use, so that importing the package costs nothing. */
export function wasm(): Wasm {
  return instance ?? startInline();
}
