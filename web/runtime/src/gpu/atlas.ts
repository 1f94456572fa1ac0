// The textures that hold every player's pictures. The core lays them out, and their pixels are kept here.
import type { SpritePixels } from "../sprites.js";
import { wasm } from "../wasm.js";

/** Every GPU that matters takes a texture of this side. Only an effect that needs more gets a larger one. */
const SHARED_SIDE = 4096;
const LARGEST_SIDE = 16_384;
/** As `atlas_pack` reads and writes them: the left, top, width and height, and the extent with the mip levels. */
const PLACE_FLOATS = 6;

interface Entry {
  users: number;
  place: Float32Array;
  /** Its place in the pixels that were last painted, if it is in them. */
  painted: Float32Array | undefined;
}

/** Premultiplied RGBA, in rows from the top. */
export interface AtlasImage {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array<ArrayBuffer>;
}

const atlases = new Set<Atlas>();

function copyRectangle(from: AtlasImage, [left, top]: Iterable<number>, to: AtlasImage, place: Float32Array): void {
  const [toLeft, toTop, , , width, height] = place;
  for (let row = 0; row < height; row++) {
    const first = ((top + row) * from.width + left) * 4;
    to.data.set(from.data.subarray(first, first + width * 4), ((toTop + row) * to.width + toLeft) * 4);
  }
}

function withMipLevels({ data, width, height }: SpritePixels, place: Float32Array): AtlasImage {
  const core = wasm();
  core.send(data);
  core.call.atlas_paint(core.port, width, height);
  return { width: place[4], height: place[5], data: core.receive() as Uint8Array<ArrayBuffer> };
}

export class Atlas {
  /** Counts its layouts. */
  version = 0;
  #entries = new Map<SpritePixels, Entry>();
  #size = [1, 1];
  #image: AtlasImage = { width: 1, height: 1, data: new Uint8Array(4) };
  #paintedVersion = 0;
  #users = 0;
  readonly #whenFreed: (() => void)[] = [];

  /** One that holds all these pictures: the first that has room, so that as many players as can share it. */
  static acquire(pictures: readonly SpritePixels[]): Atlas {
    const atlas = [...atlases].find((other) => other.#admit(pictures, SHARED_SIDE)) ?? new Atlas();
    if (!atlas.#admit(pictures, LARGEST_SIDE)) {
      throw new RangeError(`An effect's pictures do not fit a texture of ${LARGEST_SIDE} a side; use smaller ones`);
    }
    atlases.add(atlas);
    atlas.#count(pictures, 1);
    return atlas;
  }

  /** It is another object once the layout has changed. */
  get image(): AtlasImage {
    if (this.#paintedVersion === this.version) return this.#image;
    const [width, height] = this.#size;
    const image = { width, height, data: new Uint8Array(width * height * 4) };
    for (const [picture, entry] of this.#entries) {
      if (entry.painted) copyRectangle(this.#image, entry.painted, image, entry.place);
      else copyRectangle(withMipLevels(picture, entry.place), [0, 0], image, entry.place);
      entry.painted = entry.place;
    }
    this.#paintedVersion = this.version;
    return (this.#image = image);
  }

  /** The left, top, width and height of a picture that it holds. */
  placeOf(picture: SpritePixels): Float32Array {
    return (this.#entries.get(picture) as Entry).place.subarray(0, 4);
  }

  /** Has it call back when it has no more users. */
  whenFreed(free: () => void): void {
    this.#whenFreed.push(free);
  }

  release(pictures: readonly SpritePixels[]): void {
    this.#count(pictures, -1);
    if (this.#users > 0) return;
    atlases.delete(this);
    for (const free of this.#whenFreed.splice(0)) free();
  }

  #count(pictures: readonly SpritePixels[], change: 1 | -1): void {
    this.#users += change;
    for (const picture of pictures) (this.#entries.get(picture) as Entry).users += change;
  }

  /** Returns whether it now holds them. Pictures that no one uses stay until it is laid out again. */
  #admit(pictures: readonly SpritePixels[], largestSide: number): boolean {
    if (pictures.every((picture) => this.#entries.has(picture))) return true;
    const used = [...this.#entries].flatMap(([picture, { users }]) => (users > 0 ? [picture] : []));
    const all = [...new Set([...used, ...pictures])];
    const core = wasm();
    const first = core.call.port_places(core.port, all.length * PLACE_FLOATS) / 4;
    all.forEach(({ width, height }, index) => core.floats.set([0, 0, width, height], first + index * PLACE_FLOATS));
    core.call.atlas_pack(core.port);
    const size = [core.integer(0), core.integer(1)];
    if (Math.max(...size) > largestSide) return false;

    const entries = all.map((picture, index): [SpritePixels, Entry] => {
      const { users = 0, painted } = this.#entries.get(picture) ?? {};
      const at = first + index * PLACE_FLOATS;
      return [picture, { users, painted, place: core.floats.slice(at, at + PLACE_FLOATS) }];
    });
    this.#entries = new Map(entries);
    this.#size = size;
    this.version++;
    return true;
  }
}

/** One engine's texture for each atlas, which is made again when the atlas changes, and freed with it. */
export class AtlasTextures<Texture> {
  readonly #textures = new WeakMap<Atlas, { image: AtlasImage; texture: Texture }>();
  readonly #create: (image: AtlasImage) => Texture;
  readonly #free: (texture: Texture) => void;

  constructor(create: (image: AtlasImage) => Texture, free: (texture: Texture) => void) {
    this.#create = create;
    this.#free = free;
  }

  of(atlas: Atlas): Texture {
    const { image } = atlas;
    const known = this.#textures.get(atlas);
    if (known?.image === image) return known.texture;
    if (known) this.#free(known.texture);
    else atlas.whenFreed(() => this.#forget(atlas));
    const texture = this.#create(image);
    this.#textures.set(atlas, { image, texture });
    return texture;
  }

  #forget(atlas: Atlas): void {
    const known = this.#textures.get(atlas);
    if (known) this.#free(known.texture);
    this.#textures.delete(atlas);
  }
}
