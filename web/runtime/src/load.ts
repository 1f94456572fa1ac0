// Reads a `system.json` as people really save it, and the sprites and meshes beside it.
import { compile, Effect, malformed } from "./effect.js";
import { loadMeshes } from "./load-meshes.js";
import type { Meshes } from "./meshes.js";
import type { NamedPicture } from "./pictures.js";
import { isReserved, resolve, type SpriteSource, type Sprites } from "./sprites.js";
import { start } from "./start.js";
import type { SystemInput } from "./system-input.js";
import type { ParticleSystem } from "./system.js";
import { wasm } from "./wasm.js";

/** How to load an effect. */
export interface LoadOptions {
  /**
   * Asks for a PNG under each built-in sprite's name too, since such a file replaces the built-in. True by default.
   * Turn it off to save a 404 for each.
   */
  overrideBuiltins?: boolean | undefined;
  /** Fetches mesh files. True by default. Turn it off for a 2D player, or to supply the meshes yourself. */
  meshFiles?: boolean | undefined;
}

/** A system, with the files that it names. */
export interface LoadedEffect {
  system: ParticleSystem;
  sprites: Sprites;
  meshes: Meshes;
}

const LARGEST_FILE = 64 << 20;
const DEEPEST = 64;

function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const little = (first === 0xff && second === 0xfe) || (first > 0 && second === 0);
  const big = (first === 0xfe && second === 0xff) || (first === 0 && second > 0);
  const even = bytes.length % 2 === 0;
  // Node builds without full ICU have no big-endian decoder.
  const swapped = big && even ? bytes.map((_, index) => bytes[index ^ 1]) : bytes;
  try {
    return new TextDecoder((little || big) && even ? "utf-16le" : "utf-8", { fatal: true }).decode(swapped);
  } catch {
    throw malformed("/: the file is not UTF-8 or UTF-16 text; save it as UTF-8");
  }
}

function nestsDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => nestsDeeper(inner, levels - 1));
}

function explain(problems: string, text: string): string {
  const place = /key must be a string at line (\d+) column (\d+)$/.exec(problems);
  const line = place ? text.split("\n", Number(place[1])).at(-1) : undefined;
  return /\d,\d/.test(line ?? "") ? `${problems}; a decimal is written with a point, not a comma` : problems;
}

/**
 * Parses and checks the text or the bytes of a `system.json`, which may be UTF-8 or UTF-16 and have a byte-order mark.
 * An error names the JSON path.
 */
export function parseSystem(file: string | Uint8Array): ParticleSystem {
  if (file.length > LARGEST_FILE) throw malformed("/: the file is over the limit of 64 MiB");
  const text = (typeof file === "string" ? file : decode(file)).replace(/^\uFEFF+/, "").replace(/\r\n?/g, "\n");
  wasm().call.effect_free(compile(text, (problems) => explain(problems, text)));
  const system: unknown = JSON.parse(text);
  // The module would also read a list of the right values as a record.
  if (Array.isArray(system)) throw malformed("/: expected an object, not a list");
  if (nestsDeeper(system, DEEPEST)) throw malformed(`/: the file is nested deeper than the limit of ${DEEPEST}`);
  return system as ParticleSystem;
}

/**
 * The sprites and erosion maps that a system names and uses, for a loader of your own. The built-ins that it only
 * implies, such as the default map, are left out.
 */
export function namedPictures(system: SystemInput): NamedPicture[] {
  return Effect.of(system as ParticleSystem).pictures.slice();
}

function fetchBeside(path: string, systemUrl: string): Promise<Response> {
  return fetch(new URL(path.split("/").map(encodeURIComponent).join("/"), systemUrl));
}

/** Undefined if it is missing or damaged. */
async function fetchImage(path: string, systemUrl: string): Promise<SpriteSource | undefined> {
  try {
    const response = await fetchBeside(path, systemUrl);
    if (!response.ok) return undefined;
    return await createImageBitmap(await response.blob(), { colorSpaceConversion: "none" });
  } catch {
    return undefined;
  }
}

async function fetchSprite(name: string, systemUrl: string): Promise<SpriteSource | undefined> {
  for (const path of resolve(name).paths) {
    const image = await fetchImage(path, systemUrl);
    if (image) return image;
  }
  return undefined;
}

/**
 * Fetches a `system.json` and the sprites and meshes beside it. A sprite that cannot be had is left out, so a player
 * falls back on the built-in of that name, or warns and draws a disc. A mesh that cannot be had gets a warning, and is
 * drawn as a cube.
 */
export function loadEffect(url: string | { href: string }, options: LoadOptions | undefined): Promise<LoadedEffect>;
// Without options as a signature of its own, so that `urls.map(loadEffect)` type-checks.
/** Fetches a `system.json` and the meshes and sprites beside it, including sprites that replace built-in ones. */
export function loadEffect(url: string | { href: string }): Promise<LoadedEffect>;
export async function loadEffect(
  url: string | { href: string },
  { overrideBuiltins = true, meshFiles = true }: LoadOptions = {},
): Promise<LoadedEffect> {
  const address = typeof url === "string" ? url : url.href;
  const [response] = await Promise.all([fetch(address), start()]);
  if (!response.ok) throw new Error(`${address}: the server answered ${response.status}`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  let system: ParticleSystem;
  try {
    system = parseSystem(bytes);
  } catch (error) {
    throw new Error(`${address}: ${(error as Error).message}`, { cause: error });
  }
  const names = namedPictures(system)
    .map(({ name }) => name)
    .filter((name) => overrideBuiltins || !isReserved(name));
  const [images, meshes] = await Promise.all([
    Promise.all(names.map((name) => fetchSprite(name, response.url))),
    meshFiles ? loadMeshes(system, (path) => fetchBeside(path, response.url)) : {},
  ]);
  const found = images.flatMap((image, index) => (image ? [[names[index], image] as const] : []));
  return { system, sprites: Object.fromEntries(found), meshes };
}
