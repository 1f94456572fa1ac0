import type { Tint } from "./frame.js";
import type { Placement } from "./placement.js";
import type { ParticleSimulator } from "./simulator.js";

/** What a pool needs of a player. Both of ours fit, and so can a custom renderer's. */
export interface Poolable {
  readonly simulator: ParticleSimulator;
  /** The pool clears it while the player waits. */
  visible: boolean;
  tint?: Tint | undefined;
  teleport(placement: Placement): void;
  draw?(): void;
  dispose(): void;
}

/** How to pool one kind of effect. */
export interface KindOptions {
  /** How many players to build at once. By default 1. More are built when they run out. */
  preload?: number;
  /** From 0, which may fill half of the budget, to the default of 1, which may fill all of it. */
  priority?: number;
}

/** Where and how to play one effect. Its anchor is the one that its player was built with. */
export interface SpawnOptions extends Omit<Placement, "anchor"> {
  /** In place of the one that its player was built with. */
  tint?: Tint;
  seed?: number;
  /** In place of its kind's. */
  priority?: number;
  /** The share of its particles to emit, as for a distant effect. */
  emissionScale?: number;
  /** Called when it has finished and gone back to the pool. */
  onComplete?: () => void;
}

/** One play from a pool. */
export interface PooledEffect<P> {
  /** Yours to move, tint or stop, for as long as `active` holds. */
  readonly player: P;
  readonly active: boolean;
  /** The share of its particles to emit. Change it as the effect nears or recedes. */
  emissionScale: number;
  /** Ends it at once and returns its player to the pool. */
  release(): void;
}

interface Kind<P> {
  create: () => P;
  priority: number;
  idle: Member<P>[];
}

interface Member<P> {
  player: P;
  tint: Tint | undefined;
  /** The limits that it was built with, which the pool only ever lowers. */
  cap: number;
  emissionScale: number;
}

class Spawn<P extends Poolable> implements PooledEffect<P> {
  readonly player: P;
  readonly member: Member<P>;
  readonly priority: number;
  readonly onComplete: (() => void) | undefined;
  active = true;
  emissionScale: number;
  readonly #kind: Kind<P>;

  constructor(kind: Kind<P>, member: Member<P>, options: SpawnOptions) {
    this.#kind = kind;
    this.member = member;
    this.player = member.player;
    this.priority = Math.min(Math.max(options.priority ?? kind.priority, 0), 1) || 0;
    this.emissionScale = options.emissionScale ?? 1;
    this.onComplete = options.onComplete;
  }

  release(): void {
    if (!this.active) return;
    this.active = this.player.visible = false;
    this.#kind.idle.push(this.member);
  }
}

/** The last part of its allowance, over which an effect's emission falls to nothing. */
const THROTTLE = 0.25;
/** Throttling moves in steps, so that a steady load changes nothing from frame to frame. */
const LEVELS = 32;

/** Plays many effects with reused players, under one particle budget that is never exceeded. */
export class EffectPool<P extends Poolable = Poolable> {
  /** The most particles that may be alive in all its effects together. */
  maxParticles: number;
  /** The share of their particles that all its effects emit, as for a slow device. */
  emissionScale: number;
  readonly #kinds = new Map<string, Kind<P>>();
  /** Oldest first, which is the drawing order. */
  readonly #spawns: Spawn<P>[] = [];
  #live = 0;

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
    while (kind.idle.length < preload) kind.idle.push(build(kind));
    this.#kinds.set(name, kind);
  }

  /** Starts an effect. It goes back to the pool when it finishes, which a loop does only after `player.stop()`. */
  spawn(name: string, options: SpawnOptions = {}): PooledEffect<P> {
    const kind = this.#kinds.get(name);
    if (!kind) throw new Error(`The pool has no effect named ${JSON.stringify(name)}; add() it first`);
    const spawn = new Spawn(kind, kind.idle.pop() ?? build(kind), options);
    const { player } = spawn;
    const { position = [0, 0, 0], rotation = 0, scale = 1, tint = spawn.member.tint } = options;
    player.simulator.reset(options.seed);
    player.teleport({ position, rotation, scale });
    player.tint = tint;
    player.visible = true;
    this.#live = this.liveCount;
    this.#ration(spawn, 0);
    this.#live += player.simulator.liveCount;
    this.#spawns.push(spawn);
    return spawn;
  }

  /** Moves every effect on, and takes back those that have finished. */
  update(dtSeconds: number): void {
    const spawns = this.#spawns;
    this.#live = this.liveCount;
    // An effect that a callback spawns waits for the next update.
    for (let index = 0, count = spawns.length; index < count; index++) {
      if (spawns[index]?.active) this.#step(spawns[index], dtSeconds * 1000);
    }
    let kept = 0;
    for (let index = 0; index < spawns.length; index++) if (spawns[index].active) spawns[kept++] = spawns[index];
    spawns.length = kept;
  }

  /** Draws every canvas player that is on screen. three.js draws its own as part of the scene. */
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

  #step(spawn: Spawn<P>, dtMs: number): void {
    const { simulator } = spawn.player;
    const before = simulator.liveCount;
    this.#ration(spawn, before);
    this.#live -= before;
    simulator.step(dtMs);
    this.#live += simulator.liveCount;
    if (!simulator.isFinished || !spawn.active) return;
    spawn.release();
    spawn.onComplete?.();
  }

  /** Thins an effect as the load nears its allowance, and caps it at the room that the others leave. */
  #ration(spawn: Spawn<P>, own: number): void {
    const { player, cap, emissionScale } = spawn.member;
    const { simulator } = player;
    const allowance = (this.maxParticles * (1 + spawn.priority)) / 2;
    const room = Math.max(allowance - (this.#live - own), 0);
    const wanted = emissionScale * spawn.emissionScale * this.emissionScale;
    const peak = Math.max(Math.min(simulator.projectedCount * wanted, cap), 1);
    const share = Math.min(1, room / peak, (allowance - this.#live) / (allowance * THROTTLE));
    simulator.emissionScale = share > 0 ? (wanted * Math.ceil(share * LEVELS)) / LEVELS : 0;
    simulator.maxParticles = room < simulator.projectedCount ? Math.min(room, cap) : cap;
  }
}

function build<P extends Poolable>(kind: Kind<P>): Member<P> {
  const player = kind.create();
  player.visible = false;
  // Asking for anything builds the simulator, which is the cost that preloading takes out of the game's frames.
  void player.simulator.liveCount;
  return {
    player,
    tint: player.tint,
    cap: player.simulator.maxParticles,
    emissionScale: player.simulator.emissionScale,
  };
}
