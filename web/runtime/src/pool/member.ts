import type { ColliderOptions, WorldCollider } from "../drive/collider.js";
import type { Subscription } from "../drive/events.js";
import type { ParamInputs } from "../drive/params.js";
import { checkPlacement, type PlacementInput } from "../placement.js";
import type { Play } from "../play.js";
import { Player } from "../player.js";
import { giveInputs, playOf, type ParticleSimulator } from "../simulator.js";
import { toTint, type Tint, type TintInput } from "../tint.js";
import { Demand } from "./demand.js";

/** What a pool needs of a player. All of ours fit, and so can a custom renderer's. */
export interface Poolable {
  readonly simulator: ParticleSimulator;
  /** The pool clears it while the player waits. */
  visible: boolean;
  tint?: Tint | undefined;
  teleport(placement: PlacementInput): void;
  draw?(): void;
  dispose(): void;
}

/** Where and how to play one effect. What is left out is as its player was built. */
export interface SpawnOptions extends PlacementInput {
  tint?: TintInput;
  seed?: number;
  params?: ParamInputs;
  colliders?: readonly WorldCollider[];
  /** How fast it plays. By default 1. */
  timeScale?: number;
  /** Holds it at its start. */
  paused?: boolean;
  /** In place of its kind's. */
  priority?: number;
  /** The share of its particles to emit, as for a distant effect. */
  emissionScale?: number;
  /** Called when it has finished and gone back to the pool. */
  onComplete?: () => void;
}

/** A player, with the settings that it was built with. Each spawn starts from them, whatever the last one changed. */
export class Member<P extends Poolable> {
  readonly player: P;
  readonly play: Play;
  readonly demand: Demand;
  /** The pool only ever lowers these two. */
  readonly cap: number;
  readonly emissionScale: number;
  readonly #tint: Tint | undefined;
  readonly #hidden: readonly boolean[] | undefined;
  readonly #seed: number | undefined;
  readonly #pose: Float64Array | undefined;
  readonly #params: Float64Array;
  readonly #colliders: readonly WorldCollider[];
  readonly #colliderOptions: ColliderOptions | undefined;
  readonly #subscriptions: readonly Subscription[];
  readonly #listened: number;

  constructor(player: P) {
    this.player = player;
    this.play = playOf(player.simulator);
    this.play.isPooled = true;
    this.demand = Demand.of(this.play.effect);
    this.cap = this.play.cap;
    this.emissionScale = this.play.emissionScale;
    this.#tint = player.tint;
    this.#hidden = player instanceof Player ? player.hidden : undefined;
    this.#seed = this.play.seed;
    this.#pose = this.play.placer.pose?.slice();
    this.#params = this.play.params.save();
    this.#colliders = this.play.colliders ?? [];
    this.#colliderOptions = this.play.colliderOptions;
    this.#subscriptions = this.play.events.subscriptions;
    this.#listened = this.play.events.listened;
    player.visible = false;
    // This builds the simulator, which is the cost that preloading takes out of the game's frames.
    void this.play.pointer;
  }

  start(options: SpawnOptions): void {
    const { player, play } = this;
    player.tint = toTint(options.tint, [1, 1, 1, 1]) ?? this.#tint;
    if (player instanceof Player) player.hidden = this.#hidden;
    if (play.placer.follower) player.simulator.follow(null);
    play.events.want(this.#subscriptions, this.#listened);
    play.forgetSeed();
    player.simulator.reset(options.seed ?? this.#seed);
    play.placer.pose = this.#pose?.slice();
    player.teleport(this.#pose ? options : withDefaults(options));
    play.params.restore(this.#params);
    if (play.colliders) player.simulator.setColliders(this.#colliders, this.#colliderOptions);
    giveInputs(player.simulator, options);
  }
}

/** A custom player may keep its own placement, so one that was built with none is told the whole of it. */
function withDefaults(options: SpawnOptions): PlacementInput {
  checkPlacement(options);
  const { position = [0, 0, 0], towards, scale = 1, anchor } = options;
  const rotation = options.rotation ?? options.quaternion;
  return rotation === undefined && towards
    ? { position, towards, scale, anchor }
    : { position, rotation: rotation ?? 0, scale, anchor };
}
