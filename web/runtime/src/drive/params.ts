// A play's parameters.
import { mistake, refusal, warnOnce } from "../complaints.js";
import { writePoint, type Point } from "../placement.js";
import type { Play } from "../play.js";
import type { Vec3 } from "../system.js";
import { toTint, type TintInput } from "../tint.js";
import { wasm } from "../wasm.js";

/** A number, a point or a vector, or a colour in any form that a tint takes. */
export type ParamInput = number | Point | TintInput;

/** Values by the names of their parameters. */
export type ParamInputs = Readonly<Record<string, ParamInput | undefined>>;

const value = new Float64Array(3);
const channels = [1, 1, 1, 1];

/** Writes a colour's red, green and blue. Throws if it is no colour, naming the option. */
export function writeColor(option: string, color: TintInput, into: Float64Array, at: number): void {
  const rgb = toTint(color, channels, option);
  if (!rgb || rgb.length < 3) throw mistake(option, color, "a colour");
  for (let channel = 0; channel < 3; channel++) into[at + channel] = rgb[channel];
}

export class Params {
  readonly #play: Play;
  /** Three numbers for each, as the game gave them. They are NaN for one that it has not set. */
  #given: Float64Array | undefined;

  constructor(play: Play) {
    this.#play = play;
  }

  set(name: string, input: ParamInput): void {
    const index = this.#play.indexOf("parameter", name);
    const kind = this.#play.effect.paramKinds[index];
    if (kind === "derived") throw refusal(`${JSON.stringify(name)} is derived from others, so set those instead`);
    if (kind === "color") writeColor(name, input as TintInput, value, 0);
    else if (kind !== "number") writePoint(name, input as Point, value, 0);
    else if (typeof input === "number") value.fill(input);
    else throw mistake(name, input, "a number");
    if (!Number.isFinite(value[0] + value[1] + value[2])) {
      return warnOnce(`a value of ${JSON.stringify(name)} with NaN or Infinity in it is ignored`);
    }
    const given = this.#all();
    for (let part = 0; part < 3; part++) given[index * 3 + part] = value[part];
    if (kind === "point") this.#play.placer.mindMount();
    this.#send(index);
  }

  setEach(inputs: ParamInputs | undefined): void {
    for (const [name, input] of Object.entries(inputs ?? {})) if (input !== undefined) this.set(name, input);
  }

  unset(name: string): void {
    const index = this.#play.indexOf("parameter", name);
    this.#all().fill(NaN, index * 3, index * 3 + 3);
    this.#send(index);
  }

  get(name: string): number | Vec3 {
    const core = wasm();
    const index = this.#play.indexOf("parameter", name);
    if (this.#play.effect.paramKinds[index] === "point") this.#play.placer.mindMount();
    const isVector = core.call.play_get(core.port, this.#play.pointer, index);
    return isVector ? [core.slots[0], core.slots[1], core.slots[2]] : core.slots[0];
  }

  /** A point stays put in the game's world, so it is given again whenever the simulator's space moves there. */
  resendPoints(): void {
    if (!this.#given) return;
    const kinds = this.#play.effect.paramKinds;
    for (let index = 0; index < kinds.length; index++) if (kinds[index] === "point") this.#send(index);
  }

  /** What `restore` takes. */
  save(): Float64Array {
    return this.#all().slice();
  }

  restore(saved: Float64Array): void {
    this.#all().set(saved);
    for (let index = 0; index * 3 < saved.length; index++) this.#send(index);
  }

  #all(): Float64Array {
    return (this.#given ??= new Float64Array(this.#play.effect.paramKinds.length * 3).fill(NaN));
  }

  #send(index: number): void {
    const core = wasm();
    const given = this.#all();
    const pointer = this.#play.steer();
    if (Number.isNaN(given[index * 3])) return core.call.play_unset(pointer, index);
    for (let part = 0; part < 3; part++) core.slots[part] = given[index * 3 + part];
    if (!core.call.play_set(core.port, pointer, index)) warnOnce(core.receiveText());
  }
}
