// Games build a simulator every frame and never dispose of it, some in loops that never yield, where no finalizer
// can run. So everything in WebAssembly memory is a cache entry: the least recently used is freed when its shelf is
// full, and its owner rebuilds it if it is wanted again.

export const MIB = 1 << 20;

/** Counts admissions, which is all the precision that eviction needs. */
let epoch = 0;

/** Something in WebAssembly memory. It must not refer to its owner, or the owner could never be collected. */
export class Handle {
  lastUse = 0;
  /** The shelf that pushed it out, if one did. */
  evictedFrom: Shelf | undefined;
  /** An estimate of its bytes. */
  weight = 0;
  shelf: Shelf | undefined;
  #pointer = 0;
  readonly #free: (pointer: number) => void;

  constructor(free: (pointer: number) => void) {
    this.#free = free;
  }

  /** Its address, or 0 if it has to be built. */
  use(): number {
    this.lastUse = epoch;
    return this.#pointer;
  }

  /** Takes charge of a new address, or of the same one on another shelf or at another weight. */
  hold(pointer: number, shelf: Shelf, weight: number): number {
    this.shelf?.remove(this);
    this.#pointer = pointer;
    this.weight = weight;
    this.lastUse = ++epoch;
    shelf.add(this);
    return pointer;
  }

  release(): void {
    if (this.#pointer === 0) return;
    this.shelf?.remove(this);
    this.#free(this.#pointer);
    this.#pointer = 0;
  }
}

export class Shelf {
  #budget: number;
  #load = 0;
  readonly #charges = new Map<Handle, number>();

  constructor(budget: number) {
    this.#budget = budget;
  }

  add(handle: Handle): void {
    // Coming back proves that it was in use, so the shelf grows until it holds all that a game really plays.
    if (handle.evictedFrom === this) this.#budget += handle.weight;
    handle.evictedFrom = undefined;
    // One giant must not push out everything else.
    const charge = Math.min(handle.weight, this.#budget / 4);
    if (this.#load + charge > this.#budget) this.#evict(this.#budget * 0.75 - charge);
    this.#charges.set(handle, charge);
    this.#load += charge;
    handle.shelf = this;
  }

  remove(handle: Handle): void {
    this.#load -= this.#charges.get(handle) ?? 0;
    this.#charges.delete(handle);
    handle.shelf = undefined;
  }

  #evict(downTo: number): void {
    for (const handle of [...this.#charges.keys()].toSorted((a, b) => a.lastUse - b.lastUse)) {
      if (this.#load <= downTo) return;
      handle.release();
      handle.evictedFrom = this;
    }
  }
}
