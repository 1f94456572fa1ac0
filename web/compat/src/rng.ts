import type { Vec3 } from "particle-runtime";

const SEED_MASK = 0xdeadbeefcafef00dn;
const GOLDEN_GAMMA = 0x9e3779b97f4a7c15n;

function wrap(value: bigint): bigint {
  return BigInt.asUintN(64, value);
}

/** The SplitMix64 step, its own increment included. */
function splitMix64(state: bigint): bigint {
  let bits = wrap(state + GOLDEN_GAMMA);
  bits = wrap((bits ^ (bits >> 30n)) * 0xbf58476d1ce4e5b9n);
  bits = wrap((bits ^ (bits >> 27n)) * 0x94d049bb133111ebn);
  return bits ^ (bits >> 31n);
}

/** A seeded stream of random numbers for a game's own use. The simulator does not draw from it. */
export class Rng {
  #state: bigint;

  constructor(seed: bigint) {
    this.#state = wrap(seed ^ SEED_MASK);
  }

  /** The next 64 bits. */
  nextU64(): bigint {
    this.#state = wrap(this.#state + GOLDEN_GAMMA);
    return splitMix64(this.#state);
  }

  /** From 0 up to, but not including, 1. */
  unit(): number {
    return Number(this.nextU64() >> 40n) / 2 ** 24;
  }

  /** From -1 up to, but not including, 1. */
  symmetric(): number {
    return 2 * this.unit() - 1;
  }

  /** A uniform point in a disc about the origin. */
  inDisc(radius: number): [number, number] {
    const distance = radius * Math.sqrt(this.unit());
    const angle = 2 * Math.PI * this.unit();
    return [distance * Math.cos(angle), distance * Math.sin(angle)];
  }

  /** A uniform point in a ball about the origin or, if `twoD`, in a disc with z 0. */
  inBall(radius: number, twoD: boolean): Vec3 {
    if (twoD) return [...this.inDisc(radius), 0];
    const distance = radius * Math.cbrt(this.unit());
    const cosine = this.symmetric();
    const azimuth = 2 * Math.PI * this.unit();
    const fromAxis = distance * Math.sqrt(1 - cosine * cosine);
    return [fromAxis * Math.cos(azimuth), fromAxis * Math.sin(azimuth), distance * cosine];
  }
}
