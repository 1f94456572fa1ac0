// Starts the WebAssembly module without holding up the page.
import { decodeBase64 } from "./base64.js";
import { isStarted, origin, startWith, wasm } from "./wasm.js";

/** A compiled `WebAssembly.Module`. It is declared here, since a game need not have the DOM's types. */
export type CompiledModule = object;

/** The address of `particle.wasm`, its bytes, or what `warmUp` gave on another thread. */
export type WasmSource = string | { href: string } | ArrayBuffer | Uint8Array | CompiledModule;

const CURE = 'serve "particle-runtime/particle.wasm", and pass its address as warmUp({ wasm })';

let starting: Promise<WebAssembly.Module> | undefined;

async function fetchModule(address: string): Promise<WebAssembly.Module> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const type = response.headers.get("Content-Type") ?? "";
  if (type.startsWith("text/html")) throw new Error("the server answered with a web page");
  if (type === "application/wasm") return WebAssembly.compileStreaming(response);
  return WebAssembly.compile(await response.arrayBuffer());
}

async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  const address = typeof source === "string" ? source : (source as { href?: string }).href;
  try {
    let module = source as WebAssembly.Module;
    if (address !== undefined) module = await fetchModule(address);
    else if (!(source instanceof WebAssembly.Module)) module = await WebAssembly.compile(source as BufferSource);
    const isOurs = WebAssembly.Module.exports(module).some(({ name }) => name === "batch_new");
    if (!isOurs) throw new Error("it is another module");
    return module;
  } catch (error) {
    const subject = address ?? '"wasm"';
    throw new Error(`The simulator cannot be had from ${subject} (${(error as Error).message}); ${CURE}`, {
      cause: error,
    });
  }
}

/** Resolves to the module once it is running. One that failed is tried again at the next call. */
export async function start(source?: WasmSource): Promise<CompiledModule> {
  if (isStarted()) return wasm().module;
  starting ??= compile(source ?? (origin.base64 ? decodeBase64(origin.base64) : (origin.url as string)));
  try {
    return startWith(await starting).module;
  } finally {
    starting = undefined;
  }
}
