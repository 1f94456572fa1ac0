// Turns what the server sends, or what the user drops, into something to play.
import { parseSystem, ParticleSimulator, type ParticleSystem, type Sprites } from "particle-runtime";
import type { Bundle } from "../messages.js";
import { byId } from "./dom.js";

export interface Loaded {
  name: string;
  system: ParticleSystem;
  sprites: Sprites;
  warnings: string[];
}

async function decode(images: [string, Blob][], warnings: string[]): Promise<Sprites> {
  const decoded = images.map(async ([name, blob]) => {
    try {
      return [[name, await createImageBitmap(blob, { colorSpaceConversion: "none" })] as const];
    } catch {
      warnings.push(`The sprite ${JSON.stringify(name)} is damaged, so it is not used.`);
      return [];
    }
  });
  return Object.fromEntries((await Promise.all(decoded)).flat());
}

export async function fromBundle({ name, system, sprites, warnings }: Bundle): Promise<Loaded> {
  const blob = (base64: string): Blob => new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]);
  const images = sprites.map(([sprite, png]): [string, Blob] => [sprite, blob(png)]);
  return { name, system, sprites: await decode(images, warnings), warnings };
}

/** A browser does not say which folder a file came from, so sprites are matched by the last part of their names. */
export async function fromFiles(files: File[]): Promise<Loaded> {
  const file = files.find(({ name }) => !/\.png$/i.test(name));
  if (!file) throw new Error("Drop a system.json, together with any sprites that it uses.");
  let system: ParticleSystem;
  try {
    // One byte past the limit is enough to be refused.
    system = parseSystem(new Uint8Array(await file.slice(0, (64 << 20) + 1).arrayBuffer()));
  } catch (error) {
    throw new Error(`${file.name}: ${(error as Error).message}`, { cause: error });
  }
  const stem = (path: string): string => path.replace(/^.*\/|\.png$/gi, "");
  const images = [...new Set(system.emitters.map((emitter) => emitter.particle?.sprite ?? ""))].flatMap((sprite) =>
    files
      .filter((image) => image !== file && stem(image.name) === stem(sprite))
      .map((image): [string, Blob] => [sprite, image]),
  );
  const warnings: string[] = [];
  const sprites = await decode(images, warnings);
  new ParticleSimulator(system).sprites(sprites, (sprite) => {
    warnings.push(`The sprite ${JSON.stringify(sprite)} is missing. Drop it together with the system.`);
  });
  return { name: file.name, system, sprites, warnings };
}

/** Calls `open` with the files of each drop, and of each use of the Open button. */
export function onFiles(open: (files: File[]) => void): void {
  const input = byId<HTMLInputElement>("files");
  byId("open").addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    if (input.files?.length) open([...input.files]);
    input.value = "";
  });
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop" && event.dataTransfer?.files.length) open([...event.dataTransfer.files]);
    });
  }
}
