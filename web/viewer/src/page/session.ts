// Which effect is on show: the page's own, which is watched or embedded, or one that the user opened.
import { namedMeshes } from "particle-runtime";
import type { Bundle, Status } from "../messages.js";
import { spriteLookups } from "../sprites.js";
import { banners } from "./banners.js";
import { findSystems, isMesh, isPng, matchMeshes, matchSprites, openPicked } from "./folder.js";
import { showChoices, showLink, showRender, showWelcome } from "./labels.js";
import type { Picked } from "./pick.js";
import { fromBundle, latest, type Source } from "./source.js";

export class Session {
  #home: Source | undefined;
  #opened: Source | undefined;
  /** The files that `#opened` came from, and the systems among them. */
  #picked: Picked = new Map();
  #systems: string[] = [];
  #bundle: Bundle | null = null;
  #status: Status | undefined;
  #isConnected = true;

  get current(): Source | undefined {
    return this.#opened ?? this.#home;
  }

  embed(bundle: Bundle): void {
    this.#home = fromBundle("embedded", bundle);
  }

  /** `bundle` is null if the server has no effect. A new version of the watched file takes the stage back. */
  hear(status: Status, bundle: Bundle | null): void {
    if (bundle !== this.#bundle || status.fileId !== this.#status?.fileId) this.#replaceHome(status.fileId, bundle);
    if (bundle && !status.error && status.revision !== this.#status?.revision) this.goHome();
    this.#status = status;
    const title = this.current ? "Still playing the last good effect" : "This cannot be played";
    banners.error.show(title, status.error?.split("\n") ?? [], status.revision);
    banners.dropped.show(
      "A streamed render did not get through",
      status.dropped ? [`The viewer ${status.dropped}.`] : [],
    );
    showWelcome(status);
  }

  connect(isConnected: boolean): void {
    this.#isConnected = isConnected;
  }

  goHome(): void {
    this.#opened = undefined;
    banners.refusal.clear();
    banners.error.reopen();
  }

  /** Opens the effect among the files, or else gives their sprites and meshes to the effect on show. */
  async take(picked: Picked): Promise<void> {
    const systems = await findSystems(picked);
    if (systems.length === 0) return this.#takeAssets(picked);
    try {
      await this.#open(picked, systems[0]);
    } finally {
      // Though the first is broken, the others can be chosen.
      if (systems.length > 1 || this.#opened?.name === systems[0]) {
        this.#picked = picked;
        this.#systems = systems;
      }
    }
  }

  /** Opens another of the effects that were last picked. */
  choose(path: string): Promise<void> {
    return this.#open(this.#picked, path);
  }

  /** Brings the header and the last render up to date. */
  label(): void {
    const watchLink = this.#isConnected ? "watching" : "lost";
    const homeLink = this.#status ? watchLink : "none";
    if (this.#opened) showLink("opened", this.#status?.file ?? this.#home?.name);
    else showLink(homeLink, undefined);
    showChoices(this.#systems, this.#opened?.name);
    showRender(this.#opened ? undefined : this.#status?.render);
  }

  async #open(picked: Picked, path: string): Promise<void> {
    this.#opened = await openPicked(picked, path);
    banners.error.close();
  }

  async #takeAssets(picked: Picked): Promise<void> {
    const { current } = this;
    const sprites = current ? await matchSprites(picked, current.system) : [];
    const meshes = current ? await matchMeshes(picked, current.system) : [];
    if (!current || sprites.length + meshes.length === 0) return this.#takeUnknown(picked);
    const added = latest(...current.added, ...sprites);
    const changed = { ...current, added, addedMeshes: latest(...current.addedMeshes, ...meshes) };
    if (this.#opened) this.#opened = changed;
    else this.#home = changed;
  }

  /** For files with no likely system among them, and no sprite or mesh that is in use. It mostly throws. */
  async #takeUnknown(picked: Picked): Promise<void> {
    const paths = [...picked.keys()];
    const mesh = paths.find(isMesh);
    if (mesh && this.current) {
      const names = namedMeshes(this.current.system).join(", ") || "none";
      throw new Error(`${mesh} is not a mesh of this effect, which names ${names}.`);
    }
    if (mesh) throw new Error("There is no effect to give a mesh to; open its system.json first.");
    const others = paths.filter((path) => !isPng(path));
    const [other] = others;
    if (others.length === 1 && !other.includes("/")) {
      if (picked.get(other)?.type.startsWith("image/")) throw new Error(`${other} is not a PNG; save it as one.`);
      // A lone file may be a system under any name. If it is not, the reader says why.
      await this.#open(picked, other);
      this.#systems = [];
      return;
    }
    if (others.length > 0 || paths.length === 0) {
      throw new Error("There is no system.json among these files; run render in their folder to write it.");
    }
    if (!this.current) throw new Error("There is no effect to give a sprite to; open its system.json first.");
    const wanted = spriteLookups(this.current.system).flatMap((lookup) => lookup.paths.slice(0, 1));
    const subject = paths.length === 1 ? `${paths[0]} is not a sprite` : "None of these is a sprite";
    throw new Error(`${subject} of this effect, which names ${wanted.join(", ") || "none"}.`);
  }

  /** A sprite or a mesh that the user added lasts until the server's file for it changes. */
  #replaceHome(id: string, bundle: Bundle | null): void {
    const fileFor = (name: string, from: Bundle | null): string =>
      JSON.stringify(from?.sprites.find((found) => found.name === name));
    const meshFor = (name: string, from: Bundle | null): string =>
      JSON.stringify(from?.meshes?.found.find((found) => found.name === name));
    const old = this.#home?.id === id ? this.#home : { added: [], addedMeshes: [] };
    const added = old.added.filter(({ name }) => fileFor(name, bundle) === fileFor(name, this.#bundle));
    const addedMeshes = old.addedMeshes.filter(({ name }) => meshFor(name, bundle) === meshFor(name, this.#bundle));
    this.#home = bundle ? { ...fromBundle(id, bundle), added, addedMeshes } : undefined;
    this.#bundle = bundle;
  }
}
