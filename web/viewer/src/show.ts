// What the viewer is showing: the last good effect, from the file or the live stream, and any error since.
import { basename, dirname } from "node:path";
import { parseSystem, type ParticleSystem } from "particle-runtime";
import { bundle, readSystem, spritePaths } from "./bundle.js";
import { fingerprint, messageOf } from "./files.js";
import type { Delivery } from "./live.js";
import type { Status } from "./messages.js";
import { readPng } from "./png.js";

export class Show {
  /** A `Bundle`, as JSON. */
  effect: string | undefined;
  /** Each is called after any change. */
  readonly watchers = new Set<() => void>();
  readonly status: Status;
  readonly #path: string;
  #system: ParticleSystem | undefined;
  #fileSeen = "";
  #spritesSeen = "";

  constructor(path: string) {
    this.#path = path;
    this.status = { file: basename(path) };
  }

  /** Looks for changes. Polling survives atomic saves, missing folders and container mounts, as `fs.watch` does not. */
  poll(): void {
    const seen = fingerprint(this.#path);
    if (seen !== this.#fileSeen) {
      this.#fileSeen = seen;
      this.#load(() => readSystem(this.#path));
    } else if (this.#system && this.#spriteFingerprints(this.#system) !== this.#spritesSeen) {
      this.#gather(this.#system);
      this.#announce();
    }
  }

  receive({ png, system, operations }: Delivery): void {
    try {
      this.status.render = { png: readPng(png).bytes.toString("base64"), operations };
    } catch {
      delete this.status.render;
    }
    if (system.length > 0) this.#load(() => parseSystem(system));
    else this.#announce();
  }

  #load(read: () => ParticleSystem): void {
    try {
      this.#gather(read());
      delete this.status.error;
    } catch (error) {
      this.status.error = messageOf(error);
    }
    this.#announce();
  }

  #gather(system: ParticleSystem): void {
    this.#spritesSeen = this.#spriteFingerprints(system);
    this.effect = JSON.stringify(bundle(this.status.file, system, dirname(this.#path)));
    this.#system = system;
  }

  #spriteFingerprints(system: ParticleSystem): string {
    return spritePaths(system, dirname(this.#path)).map(fingerprint).join(";");
  }

  #announce(): void {
    for (const watcher of this.watchers) watcher();
  }
}
