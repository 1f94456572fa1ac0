// Lets `Assets.load` read a system.json, with the sprites beside it.
import { ExtensionType, LoaderParserPriority, type LoaderParser } from "pixi.js";
import { preload } from "../flat/player.js";
import type { Assets } from "../gpu/assets.js";
import { loadEffect, type LoadedEffect, type LoadOptions } from "../load.js";

const NAME = "particle-effect";
const USUAL_FILE = /(^|[/.])system\.json([?#]|$)/i;

/** What keeps each loaded effect's sprites in the atlas. */
const held = new WeakMap<LoadedEffect, Assets>();

async function load(url: string, options: LoadOptions | undefined): Promise<LoadedEffect> {
  const effect = await loadEffect(url, { ...options, meshFiles: false });
  held.set(effect, preload(effect));
  return effect;
}

function isSystem(json: unknown): boolean {
  return typeof json === "object" && json !== null && "dimensions" in json && "field" in json && "durationMs" in json;
}

export const effectLoader: LoaderParser<LoadedEffect, LoadOptions> = {
  extension: { type: ExtensionType.LoadParser, priority: LoaderParserPriority.High, name: NAME },
  id: NAME,
  name: NAME,
  test: (url) => USUAL_FILE.test(url),
  load: (url, asset) => load(url, asset?.data) as Promise<never>,
  // A file of any other name has been read as plain JSON by now.
  testParse: async (json) => isSystem(json),
  parse: (_json, asset) => load(asset?.src as string, asset?.data) as Promise<never>,
  unload: (effect) => held.get(effect)?.release(),
};
