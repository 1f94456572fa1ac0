// One play whose particles are on a device where they can be. If the device fails it, it goes on on the CPU.
import { warnOnce } from "../complaints.js";
import { PerCamera, QUEUED_CAMERAS } from "../gpu/per-camera.js";
import { capturedFloats, withEmitters, type RenderParticle } from "../particles.js";
import type { Offloader, Play } from "../play.js";
import { wasm } from "../wasm.js";
import type { Computed } from "./api.js";
import type { Kernels } from "./kernels.js";
import { Runner, Scratch } from "./runner.js";
import { Store } from "./store.js";

/** The kinds that `compute_work` takes. */
const Work = { queued: 0, frame: 1, capture: 2 } as const;
const MAP_FOR_READING = 1;
const DISPOSED = "it has been disposed of";

/** All that a play has on its device. */
class Resources {
  readonly store: Store;
  readonly stepper: Runner;
  readonly drawers: PerCamera<Runner>;

  constructor(kernels: Kernels) {
    this.store = new Store(kernels);
    this.stepper = new Runner(this.store);
    this.drawers = new PerCamera(QUEUED_CAMERAS, () => new Runner(this.store));
  }

  get buffers(): GPUBuffer[] {
    return [this.store, this.stepper, ...this.drawers.items].flatMap(({ buffers }) => buffers);
  }
}

export class ComputedPlay implements Computed, Offloader {
  hindrances: (string | undefined)[] = [];
  fallback: string | undefined;
  readonly #kept: readonly string[];
  #play: Play | undefined;
  #resources: Resources | undefined;
  /** What the device has reported. The play falls back at its next step or frame. */
  #failure: string | undefined;
  readonly #fail = (reason: string): void => void (this.#failure ??= reason);

  /** In place of `kernels`, it may be given why there are none. `kept` names the emitters that are to stay on the CPU. */
  constructor(kernels: Kernels | string, kept: readonly string[]) {
    this.#kept = kept;
    if (typeof kernels === "string") this.#giveUp(kernels);
    else if (kernels.failure) this.#giveUp(kernels.failure);
    else this.#resources = new Resources(kernels);
  }

  get isOnDevice(): boolean {
    return this.#resources !== undefined;
  }

  get device(): GPUDevice | undefined {
    return this.#resources?.store.kernels.device;
  }

  get deviceBytes(): number {
    return this.#resources?.buffers.reduce((bytes, { size }) => bytes + size, 0) ?? 0;
  }

  build(play: Play, seed: number, isSeeded: boolean): number {
    // Only its simulator's `dispose()` leads to a second build.
    if (this.#play) this.dispose();
    this.#play = play;
    if (this.isOnDevice && play.effect.projection > play.cap) {
      this.#giveUp(
        `it may have ${play.effect.projection} particles, and its "maxParticles" is ${play.cap}; raise that`,
      );
    }
    const store = this.#resources?.store;
    if (!store) return 0;
    const core = wasm();
    const { pointer: effect, emitterNames } = play.effect;
    core.send(emitterNames.map((name) => Number(this.#kept.includes(name))));
    const pointer = core.call.compute_new(core.port, effect, seed, isSeeded, play.cap, play.flags);
    store.kernels.attempt(() => store.allocate(), this.#fail);
    this.hindrances = emitterNames.map((_, emitter) => {
      core.call.compute_hindrance(core.port, pointer, emitter);
      return core.receiveText() || undefined;
    });
    const [first] = this.hindrances;
    if (first && this.hindrances.every(Boolean)) {
      warnOnce(
        `every emitter stays on the CPU in spite of "compute": ${JSON.stringify(emitterNames[0])} because ${first}`,
      );
    }
    return pointer;
  }

  /** Builds the play if nothing has yet, so that its hindrances are known and its first kernels compiled. */
  start(play: Play): void {
    void play.pointer;
    this.flush();
  }

  flush(): void {
    // Asking for it builds it again if its simulator was disposed of, and that takes it off the device.
    if (this.#play?.pointer && this.#resources) this.#run(this.#resources.stepper, Work.queued);
  }

  /**
   * Runs the frame that has just been added to a table. Puts the buffers that its vertex stage reads in `buffers`, and
   * returns whether the particles are still on the device.
   */
  runFrame(camera: object, buffers: GPUBuffer[]): boolean {
    const resources = this.#resources;
    const runner = resources?.drawers.of(camera);
    if (!resources || !runner || !this.#run(runner, Work.frame)) return false;
    buffers.push(...resources.store.buffers, runner.buffers[Scratch.lists], runner.buffers[Scratch.order]);
    return true;
  }

  async readParticles(): Promise<RenderParticle[]> {
    const core = wasm();
    const play = this.#play as Play;
    const reads: GPUBuffer[] = [];
    this.flush();
    if (this.#resources) this.#run(this.#resources.stepper, Work.capture, reads);
    core.call.play_capture(core.port, play.pointer);
    const onCpu = withEmitters(capturedFloats());
    try {
      await Promise.all(reads.map((buffer) => buffer.mapAsync(MAP_FOR_READING)));
    } catch {
      this.fallBack("the graphics device was lost");
      return this.readParticles();
    }
    const onDevice = reads.flatMap((buffer) => {
      const { pointer } = play;
      const address = core.call.port_places(core.port, buffer.size / 4);
      core.memory.set(new Uint8Array(buffer.getMappedRange()), address);
      buffer.destroy();
      core.call.compute_captured(core.port, pointer);
      return withEmitters(capturedFloats());
    });
    return [...onDevice, ...onCpu].toSorted(([a], [b]) => a - b).map(([, particle]) => particle);
  }

  /** Replays all its particles on the CPU, and says why. */
  fallBack(reason: string): void {
    const play = this.#play;
    if (!this.isOnDevice || !play) return;
    this.#giveUp(reason);
    wasm().call.compute_recall(play.pointer);
  }

  /** Frees its share of the device. Its simulator must be freed too. */
  dispose(): void {
    this.fallback ??= DISPOSED;
    for (const buffer of this.#resources?.buffers ?? []) buffer.destroy();
    this.#resources = undefined;
  }

  #giveUp(reason: string): void {
    warnOnce(`an effect plays on the CPU in spite of "compute", because ${reason}`);
    this.fallback = reason;
    this.dispose();
    // The CPU's largest cap is lower.
    this.#play?.limit(this.#play.cap, this.#play.emissionScale);
  }

  /** Returns whether the particles are still on the device. */
  #run(runner: Runner, kind: number, reads?: GPUBuffer[]): boolean {
    const core = wasm();
    const { kernels } = (this.#resources as Resources).store;
    if (kernels.failure) this.#fail(kernels.failure);
    if (!core.call.compute_work(core.port, (this.#play as Play).pointer, kind)) {
      this.#fail('its "maxParticles" was lowered below what the effect may need');
    }
    const isIdle = kind === Work.queued && core.integer(1) === 0;
    if (!this.#failure && !isIdle) kernels.attempt(() => runner.run(reads), this.#fail);
    if (this.#failure) this.fallBack(this.#failure);
    return this.isOnDevice;
  }
}
