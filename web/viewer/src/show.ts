// What the viewer is showing: the last good effect, from the file or the live stream, and any error since.
import { randomUUID } from "node:crypto";
import { basename, dirname, join, resolve } from "node:path";
import type { ParticleSystem } from "particle-runtime";
import { bundle, openSystem } from "./bundle.js";
import { readSystem } from "./faults/index.js";
import { digest, fingerprint, messageOf } from "./files.js";
import type { Delivery } from "./live.js";
import type { Status } from "./messages.js";
import { readPng } from "./png.js";
import { spriteLookups } from "./sprites.js";

export class Show {
  /** A `Bundle`, as JSON. */
  effect: string | undefined;
  /** Changes whenever `effect` does. */
  effectId = "none";
  readonly status: Status;
  readonly #path: string;
  readonly #onError: ((error: string) => void) | undefined;
  #system: ParticleSystem | undefined;
  /** The files whose changes would change the sprites or the meshes, each with its fingerprint when it was read. */
  #watched = new Map<string, string>();
  #fileSeen = "";

  /** `onError` hears of each error that differs from the one before. */
  constructor(path: string, onError?: (error: string) => void) {
    this.#path = path;
    this.#onError = onError;
    this.status = { file: basename(path), fileId: digest(resolve(path)) };
  }

  /** Looks for changes. Polling survives atomic saves, missing folders and container mounts, as `fs.watch` does not. */
  poll(): void {
    const seen = fingerprint(this.#path);
    if (seen !== this.#fileSeen) {
      this.#fileSeen = seen;
      this.#load(() => openSystem(this.#path));
    } else if (this.#system && [...this.#watched].some(([file, known]) => fingerprint(file) !== known)) {
      this.#gather(this.#system);
    }
  }

  receive({ png, system, operations }: Delivery): void {
    delete this.status.dropped;
    try {
      this.status.render = { png: Buffer.from(readPng(png).bytes).toString("base64"), operations };
    } catch {
      delete this.status.render;
    }
    if (system.length > 0) this.#load(() => readSystem("streamed system.json", system));
  }

  #load(read: () => ParticleSystem): void {
    this.status.revision = randomUUID();
    try {
      this.#gather(read());
      delete this.status.error;
    } catch (error) {
      const message = messageOf(error);
      if (message !== this.status.error) this.#onError?.(message);
      this.status.error = message;
    }
  }

  #gather(system: ParticleSystem): void {
    const folder = dirname(this.#path);
    const spritePaths = spriteLookups(system).flatMap(({ paths }) => paths);
    const watch = (file: string): void => void this.#watched.set(file, fingerprint(file));
    this.#watched.clear();
    for (const path of spritePaths) watch(join(folder, path));
    this.effect = JSON.stringify(bundle(this.status.file, system, folder, watch));
    this.effectId = digest(this.effect);
    this.#system = system;
  }
}
