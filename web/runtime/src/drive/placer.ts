// Where a play is: its pose, the node or the canvas that it is mounted on, and the object that it follows.
import { firstPose, Pose, updatePose, type PlacementInput } from "../placement.js";
import type { Play } from "../play.js";
import { Flag, wasm } from "../wasm.js";
import type { Follower } from "./follow.js";

/** What a player tells its play about the game's world. */
export interface Host {
  /** Whether its y runs down and its angles clockwise, as in a 2D game. */
  readonly isFlat: boolean;
  /** Whether the mount is a node that moves in a scene. A canvas's only changes units. */
  readonly moves: boolean;
  /** Writes the matrix from the space of placements to the game's world: the x, y and z of its four columns. */
  writeMount(into: Float64Array): void;
  /** The same for one of the engine's own objects. Returns false if it is not one. */
  writeMatrix?(object: object, into: Float64Array): boolean;
  /** Takes the mount out of its scene. */
  detach?(): void;
}

const IDENTITY = Float64Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
/** The pose of a play that has not been placed, whose space is the field's. */
const IN_FIELD = Float64Array.of(0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0);
/** The slots of `play_place` that follow the pose. */
const Slot = { mount: Pose.length, overMs: Pose.length + IDENTITY.length } as const;

const latest = new Float64Array(IDENTITY.length);

export class Placer {
  pose: Float64Array | undefined;
  host: Host | undefined;
  follower: Follower | undefined;
  mount = IDENTITY;
  readonly #play: Play;
  /** Whether anything depends on the mount. Most plays never need to read it. */
  #mindsMount = false;

  constructor(play: Play) {
    this.#play = play;
  }

  /** Whether particles stay where they are born. */
  get leavesBehind(): boolean {
    return (this.#play.flags & (Flag.leaveBehind | Flag.worldSpace)) !== 0;
  }

  /** Changes the pose, and tells no one. */
  take(placement: PlacementInput): void {
    const { effect } = this.#play;
    const pose = this.pose ?? firstPose(effect);
    updatePose(pose, placement, effect, this.leavesBehind);
    this.pose = pose;
  }

  move(placement: PlacementInput | undefined, teleport: boolean, overMs?: number): void {
    // Built before the pose changes, or an evicted play would start its trail from the new place.
    void this.#play.pointer;
    this.#readMount();
    if (placement) this.take(placement);
    else if (this.follower) this.take(this.follower.placement(this.mount));
    this.#send(teleport, overMs);
  }

  /** Comes before anything is given or read in the game's coordinates. */
  mindMount(): void {
    this.#mindsMount = true;
    this.sync();
  }

  /** Catches up with the mount, and with what it follows. */
  sync(): void {
    if (this.follower) return this.move(undefined, false);
    if (!this.#mindsMount || !this.host) return;
    void this.#play.pointer;
    if (this.#readMount()) this.#send(false);
  }

  /** Places a play that has just been built. */
  restore(pointer: number): void {
    if (this.pose || this.mount !== IDENTITY) this.#place(pointer, true);
  }

  /** Returns whether it has changed. */
  #readMount(): boolean {
    if (!this.host || !(this.#mindsMount || this.follower)) return false;
    this.host.writeMount(latest);
    let isSame = true;
    for (let index = 0; index < latest.length; index++) {
      if (!Number.isFinite(latest[index])) return false;
      isSame &&= latest[index] === this.mount[index];
    }
    if (isSame) return false;
    if (this.mount === IDENTITY) this.mount = IDENTITY.slice();
    this.mount.set(latest);
    return true;
  }

  #send(teleport: boolean, overMs?: number): void {
    const play = this.#play;
    const pointer = this.leavesBehind && play.clockMs > 0 ? play.steer() : play.pointer;
    if (this.#place(pointer, teleport, overMs)) play.params.resendPoints();
  }

  /** Returns whether the game's points now lie elsewhere in the simulator's space. */
  #place(pointer: number, teleport: boolean, overMs?: number): boolean {
    const core = wasm();
    const { slots } = core;
    slots.set(this.pose ?? IN_FIELD);
    if (this.pose) for (let axis = 0; axis < 3; axis++) slots[Pose.scale + axis] *= this.#play.effect.scale;
    slots.set(this.mount, Slot.mount);
    slots[Slot.overMs] = NaN;
    if (typeof overMs === "number") slots[Slot.overMs] = overMs;
    return (
      core.call.play_place(core.port, pointer, teleport, this.host?.moves ?? true, Boolean(this.host?.isFlat)) !== 0
    );
  }
}
