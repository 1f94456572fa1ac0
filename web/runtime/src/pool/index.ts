import { allowance, Claim, divide } from "./budget.js";
import { Member, type Poolable, type SpawnOptions } from "./member.js";

/** How to pool one kind of effect. */
export interface KindOptions {
  /** How many players to build at once. By default 1. More are built when they run out. */
  preload?: number;
  /** From 0, which may fill half of the budget, to the default of 1, which may fill all of it. */
  priority?: number;
}

/** One play from a pool. */
export interface PooledEffect<P> {
  /** Yours to move, tint or stop, for as long as `active` holds. */
  readonly player: P;
  readonly active: boolean;
  /** The share of its particles to emit. Change it as the effect nears or recedes. */
  emissionScale: number;
  /** How fast it plays, as for slow motion. */
  timeScale?: number;
  /** While this holds it is drawn, but stands still. */
  paused?: boolean;
  /** Ends it at once and returns its player to the pool. */
  release(): void;
}

interface Kind<P extends Poolable> {
  create: () => P;
  priority: number;
  idle: Member<P>[];
}

class Spawn<P extends Poolable> extends Claim implements PooledEffect<P> {
  readonly player: P;
  readonly member: Member<P>;
  readonly onComplete: (() => void) | undefined;
  active = true;
  emissionScale: number;
  timeScale: number;
  paused: boolean;
  readonly #kind: Kind<P>;

  constructor(kind: Kind<P>, member: Member<P>, options: SpawnOptions) {
    super();
    this.#kind = kind;
    this.member = member;
    this.player = member.player;
    this.priority = Math.min(Math.max(options.priority ?? kind.priority, 0), 1) || 0;
    this.emissionScale = options.emissionScale ?? 1;
    this.timeScale = options.timeScale ?? 1;
    this.paused = options.paused ?? false;
    this.onComplete = options.onComplete;
    this.cap = member.cap;
    this.layers = member.play.effect.emitters;
  }

  /** The emission scale that is asked for, before the budget has its say. */
  wanted(poolScale: number): number {
    const scale = this.member.emissionScale * this.emissionScale * poolScale;
    return scale > 0 ? Math.min(scale, 1) : 0;
  }

  /** Brings its claim up to date. */
  measure(poolScale: number): void {
    const { clockMs, effect } = this.member.play;
    if (effect.looping) this.stage = "looping";
    else this.stage = clockMs > 0 ? "running" : "starting";
    this.isFresh = clockMs === 0;
    this.demand = Math.ceil(this.member.demand.peakFrom(clockMs) * this.wanted(poolScale));
    this.live = this.player.simulator.liveCount;
  }

  release(): void {
    if (!this.active) return;
    this.active = this.player.visible = false;
    this.member.play.aroundEmit = undefined;
    this.#kind.idle.push(this.member);
  }
}

/** Plays many effects with reused players, under one particle budget that is never exceeded. */
export class EffectPool<P extends Poolable = Poolable> {
  /** The most particles that may be alive in all its effects together. */
  maxParticles: number;
  /** The share of their particles that all its effects emit, as for a slow device. */
  emissionScale: number;
  readonly #kinds = new Map<string, Kind<P>>();
  /** Oldest first, which is the drawing order. */
  readonly #spawns: Spawn<P>[] = [];
  /** The frame's effects, which callbacks may end or add to while they are stepped. */
  readonly #stepping: Spawn<P>[] = [];
  /** Sums over the claims. */
  #live = 0;
  #reserved = 0;

  constructor(options: { maxParticles?: number; emissionScale?: number } = {}) {
    this.maxParticles = options.maxParticles ?? 10_000;
    this.emissionScale = options.emissionScale ?? 1;
  }

  /** The particles alive in all its effects. */
  get liveCount(): number {
    let count = 0;
    for (let index = 0; index < this.#spawns.length; index++) {
      if (this.#spawns[index].active) count += this.#spawns[index].player.simulator.liveCount;
    }
    return count;
  }

  /** The effects that are playing. */
  get activeCount(): number {
    return this.#spawns.reduce((count, spawn) => count + Number(spawn.active), 0);
  }

  /** Declares a kind of effect, and builds its first players. */
  add(name: string, create: () => P, { preload = 1, priority = 1 }: KindOptions = {}): void {
    if (this.#kinds.has(name)) throw new Error(`The pool already has an effect named ${JSON.stringify(name)}`);
    const kind: Kind<P> = { create, priority, idle: [] };
    while (kind.idle.length < preload) kind.idle.push(new Member(create()));
    this.#kinds.set(name, kind);
  }

  /** Starts an effect. It goes back to the pool when it finishes, which a loop does only after `player.stop()`. */
  spawn(name: string, options: SpawnOptions = {}): Required<PooledEffect<P>> {
    const kind = this.#kinds.get(name);
    if (!kind) throw new Error(`The pool has no effect named ${JSON.stringify(name)}; add() it first`);
    if (kind.idle.length === 0) kind.idle.push(new Member(kind.create()));
    const member = kind.idle[kind.idle.length - 1];
    // It stays idle until it has started, since bad options throw.
    member.start(options);
    kind.idle.pop();
    member.player.visible = true;
    const spawn = new Spawn(kind, member, options);
    member.play.aroundEmit = (): void => this.#advance(spawn, 0);
    this.#spawns.push(spawn);
    this.#divide();
    this.#setLive(spawn, 0);
    // Earlier spawns of this frame wait for the update to be thinned, unless their room is needed now.
    if (this.#live + spawn.reserved > this.maxParticles) this.#restart();
    this.#advance(spawn, 0);
    return spawn;
  }

  /** Moves every effect on, and takes back those that have finished. */
  update(dtSeconds: number): void {
    this.#divide();
    this.#restart();
    const stepping = this.#stepping;
    stepping.length = this.#spawns.length;
    for (let index = 0; index < stepping.length; index++) stepping[index] = this.#spawns[index];
    // An effect that a callback spawns waits for the next update.
    for (const spawn of stepping)
      if (spawn.active) this.#step(spawn, spawn.paused ? 0 : dtSeconds * 1000 * spawn.timeScale);
  }

  /** Draws every canvas player that is on screen. An engine draws its own as part of the scene. */
  draw(): void {
    for (let index = 0; index < this.#spawns.length; index++) {
      if (this.#spawns[index].active) this.#spawns[index].player.draw?.();
    }
  }

  /** Ends every effect and disposes of every player. */
  dispose(): void {
    for (const spawn of this.#spawns.splice(0)) spawn.release();
    for (const { idle } of this.#kinds.values()) for (const { player } of idle.splice(0)) player.dispose();
  }

  /** Drops the effects that have ended, and divides the budget among the rest. */
  #divide(): void {
    const spawns = this.#spawns;
    let kept = 0;
    for (const spawn of spawns) if (spawn.active) spawns[kept++] = spawn;
    spawns.length = kept;
    for (const spawn of spawns) spawn.measure(this.emissionScale);
    divide(spawns, this.maxParticles);
    this.#live = 0;
    this.#reserved = 0;
    for (const spawn of spawns) this.#count(spawn, 1);
  }

  /** Starts over each effect at time 0 whose fraction has changed, which thins it from its first birth. */
  #restart(): void {
    const isOutdated = (spawn: Spawn<P>): boolean =>
      spawn.isFresh && spawn.member.play.emissionScale !== spawn.wanted(this.emissionScale) * spawn.fraction;
    for (const spawn of this.#spawns) if (isOutdated(spawn)) this.#setLive(spawn, 0);
    for (const spawn of this.#spawns) if (isOutdated(spawn)) this.#advance(spawn, 0);
  }

  #setLive(claim: Claim, live: number): void {
    this.#count(claim, -1);
    claim.live = live;
    this.#count(claim, 1);
  }

  #count(claim: Claim, sign: 1 | -1): void {
    this.#live += sign * claim.live;
    this.#reserved += sign * claim.reserved;
  }

  #step(spawn: Spawn<P>, dtMs: number): void {
    // Or a game would read the last step's events again while it is paused.
    spawn.member.play.events.clear();
    this.#advance(spawn, dtMs);
    if (!spawn.active || !spawn.player.simulator.isFinished) return;
    spawn.release();
    spawn.onComplete?.();
  }

  /** Limits an effect to its own room and what no other has reserved, and steps it. */
  #advance(spawn: Spawn<P>, dtMs: number): void {
    const { simulator } = spawn.player;
    // A handler may emit or spawn in the middle of a step, once that has changed the count.
    if (spawn.member.play.isOpen) this.#setLive(spawn, simulator.liveCount);
    const unreserved = allowance(this.maxParticles, spawn.priority) - (this.#reserved - spawn.reserved);
    const unused = this.maxParticles - (this.#live - spawn.live);
    const room = Math.floor(Math.max(Math.min(Math.max(spawn.reserved, unreserved), unused), 0));
    // A new loop is short of room until others have shrunk. The cap alone would favour its first layers.
    const isCramped = spawn.stage === "looping" && room < spawn.reserved;
    const fraction = isCramped ? Math.min(spawn.fraction, room / (spawn.demand || 1)) : spawn.fraction;
    const cap = room < simulator.projectedCount || spawn.member.play.isOpen ? Math.min(room, spawn.cap) : spawn.cap;
    spawn.member.play.limit(cap, spawn.wanted(this.emissionScale) * fraction);
    if (dtMs > 0) simulator.step(dtMs);
    if (spawn.active) this.#setLive(spawn, simulator.liveCount);
  }
}
