// Divides a pool's particles among its effects.
//
// Each effect reserves room for its peak before it needs it, so that one effect's early burst cannot take what
// another's late one will want. A one-shot keeps the fraction that it started with, which thins all its layers alike.
// Those that start together get the same fraction. Loops are given theirs anew each frame.

/** One effect's part in the budget. */
export class Claim {
  priority = 1;
  /** At time 0, it can still be thinned from its first birth, so the particles that it has do not bind it. */
  isFresh = true;
  /** `starting` is a one-shot that is fresh. */
  stage: "starting" | "running" | "looping" = "starting";
  /** The most particles that it will have alive from now on, if the budget does not thin it. */
  demand = 0;
  /** Its player's own cap. */
  cap = 0;
  /** Its emitters. Thinning rounds up, so each may keep one particle more than its fraction. */
  layers = 0;
  live = 0;
  /** The fraction of its particles that the budget lets it emit. */
  fraction = 0;

  /** The room that it holds. */
  get reserved(): number {
    const { demand, fraction } = this;
    const thinned = fraction > 0 ? Math.min(Math.ceil(demand * fraction) + this.layers, demand, this.cap) : 0;
    return this.isFresh ? thinned : Math.max(thinned, this.live);
  }
}

/** The part of the free room that loops may take. They are slow to give room back, so some is kept for one-shots. */
const LOOP_FILL = 0.8;
/** The same for the one-shots of one frame, in an empty pool and in a full one. The rest is for later frames'. */
const EMPTY_FILL = 7 / 8;
const FULL_FILL = 1 / 4;
/** One-shots start thinner once less than this part of their room is free, so that a long volley never uses it up. */
const KNEE = 1 / 3;
/** Fractions move in steps, 16 to a halving, so that a steady load changes nothing from frame to frame. */
const STEPS = 16;
/** Small enough to leave one particle of any layer. */
const LEAST_FRACTION = 2 ** -19;

/** The load up to which an effect of this priority is given room. */
export function allowance(budget: number, priority: number): number {
  return (budget * (1 + priority)) / 2;
}

/** Sets the fraction of every claim that is not `running`, from the highest priority down. */
export function divide(claims: readonly Claim[], budget: number): void {
  for (const claim of claims) if (claim.stage !== "running") claim.fraction = 0;
  for (let priority = below(claims, Infinity); priority >= 0; priority = below(claims, priority)) {
    admitLoops(claims, priority, allowance(budget, priority));
    admitOneShots(claims, priority, allowance(budget, priority));
  }
}

/** The next priority down that has a fraction to be set, or -1. */
function below(claims: readonly Claim[], priority: number): number {
  let next = -1;
  for (const claim of claims) {
    if (claim.stage !== "running" && claim.priority < priority) next = Math.max(next, claim.priority);
  }
  return next;
}

function admitLoops(claims: readonly Claim[], priority: number, limit: number): void {
  // Loops of this priority and below will shrink to fit, so what they have alive counts as free.
  let free = limit;
  for (const claim of claims) if (claim.stage !== "looping" || claim.priority > priority) free -= claim.reserved;
  grant(claims, "looping", priority, free, free * LOOP_FILL, 1);
}

function admitOneShots(claims: readonly Claim[], priority: number, limit: number): void {
  let room = limit;
  let taken = 0;
  for (const claim of claims) {
    if (claim.stage === "looping") room -= claim.reserved;
    else if (claim.stage === "running" || claim.priority > priority) taken += claim.reserved;
  }
  const free = room - taken;
  const vacancy = free > 0 ? 1 - taken / room : 0;
  const fill = FULL_FILL + (EMPTY_FILL - FULL_FILL) * vacancy;
  grant(claims, "starting", priority, free, free * fill, Math.min(vacancy / KNEE, 1) ** 2);
}

/** Gives a group one fraction, of at most `most`, so that it takes `target` of the room that is `free`. */
function grant(
  claims: readonly Claim[],
  stage: Claim["stage"],
  priority: number,
  free: number,
  target: number,
  most: number,
): void {
  let whole = 0;
  let demand = 0;
  let layers = 0;
  for (const claim of claims) {
    if (claim.stage !== stage || claim.priority !== priority) continue;
    whole += Math.min(claim.demand, claim.cap);
    demand += claim.demand;
    layers += claim.layers;
  }
  // A one-shot that has the pool to itself may fill it.
  const fits = whole <= (claims.length === 1 && stage === "starting" ? free : target);
  const exact = Math.max(fits ? most : Math.min((target - layers) / (demand || 1), most), LEAST_FRACTION);
  const fraction = 2 ** (Math.floor(Math.log2(exact) * STEPS) / STEPS);
  // Without room for even a particle of each layer, the newest effects are left out, so the rest keep every layer.
  let left = free;
  for (const claim of claims) {
    if (claim.stage !== stage || claim.priority !== priority) continue;
    left -= Math.min(claim.layers, claim.demand, claim.cap);
    if (left >= 0) claim.fraction = fraction;
  }
}
