// Seeded damage to bytes and to JSON.

const NUMBERS = [
  0,
  -1,
  1,
  0.5,
  2,
  255,
  4096,
  65_536,
  599_999,
  1e6,
  4_194_305,
  2 ** 31,
  2 ** 53,
  1e-30,
  3e38,
  -3e38,
  1e99,
];
const VALUES: unknown[] = [...NUMBERS, null, undefined, true, "", "fuzz", "../x", "/", "\0", "\ud800", "star", [], {}];
const FRAGMENTS = ["\n", "\r\n", '"', "{", "[", ",", "\\", "\uFEFF", "\0", "-", "e99", "IEND", "[".repeat(300)];

export class Mutator {
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
  }

  below(limit: number): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let mixed = Math.imul(this.#state ^ (this.#state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return Math.floor((((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32) * limit);
  }

  chance(share: number): boolean {
    return this.below(1000) < share * 1000;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  bytes(original: Buffer): Buffer {
    let bytes = original;
    for (let edits = 1 + this.below(3); edits > 0; edits--) {
      const at = this.below(Math.min(bytes.length, this.pick([100, Infinity])));
      const inserted = this.pick([
        Buffer.alloc(0),
        Buffer.of(this.below(256)),
        Buffer.from(this.pick(FRAGMENTS)),
        bytes.subarray(this.below(bytes.length)).subarray(0, 64),
      ]);
      const removed = this.pick([0, inserted.length, 1 + this.below(8), bytes.length]);
      bytes = Buffer.concat([bytes.subarray(0, at), inserted, bytes.subarray(at + removed)]);
    }
    return bytes;
  }

  /** A copy with a few values replaced, mostly by others of their own type. */
  json(original: object): unknown {
    const root = { value: JSON.parse(JSON.stringify(original)) };
    const places: [owner: Record<string, unknown>, key: string][] = [];
    JSON.stringify(root.value, function (this: Record<string, unknown>, key: string, value: unknown) {
      places.push(key === "" ? [root, "value"] : [this, key]);
      return value;
    });
    const numbers = places.filter(([owner, key]) => typeof owner[key] === "number");
    for (let edits = this.below(5); edits > 0; edits--) {
      const [[owner, key], value] = this.chance(0.8)
        ? [this.pick(numbers), this.pick(NUMBERS)]
        : [this.pick(places), this.pick(VALUES)];
      owner[key] = value;
    }
    return root.value ?? null;
  }
}
