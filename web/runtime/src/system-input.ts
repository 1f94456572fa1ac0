import type { ParticleSystem } from "./system.js";

/** A type as TypeScript infers it from JSON, where it knows no literals and no tuples. */
type Widened<T> = T extends string
  ? string
  : T extends number
    ? number
    : T extends readonly (infer Item)[]
      ? readonly Widened<Item>[]
      : T extends object
        ? { readonly [Key in keyof T]: Widened<T[Key]> | (undefined extends T[Key] ? undefined : never) }
        : T;

/** What the simulator and the players take: a system, or an imported `system.json`. It is checked when it is played. */
export type SystemInput = ParticleSystem | Widened<ParticleSystem>;
