/** One of something for each of the last few cameras, since a renderer may queue the draws of nested renders. */
export class PerCamera<Item> {
  /** The latest first. */
  readonly items: Item[];
  readonly #cameras: (object | undefined)[];

  constructor(count: number, make: () => Item) {
    this.items = Array.from({ length: count }, make);
    this.#cameras = this.items.map(() => undefined);
  }

  /** The camera's own, or else the one that has gone longest unused. */
  of(camera: object): Item {
    const found = this.#cameras.indexOf(camera);
    const index = found < 0 ? this.items.length - 1 : found;
    const item = this.items[index];
    this.items.copyWithin(1, 0, index)[0] = item;
    this.#cameras.copyWithin(1, 0, index)[0] = camera;
    return item;
  }
}

/** The cameras whose renders may be nested in one another: a view, and its mirrors. */
export const QUEUED_CAMERAS = 4;
