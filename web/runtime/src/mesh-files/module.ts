// The WebAssembly module that reads mesh files. crates/particle-mesh-wasm documents each function.
import base64 from "particle-mesh.wasm";
import { compileBase64 } from "../base64.js";

type Pointer = number;

interface Exports {
  memory: WebAssembly.Memory;
  session_new(): Pointer;
  session_input(session: Pointer, length: number): Pointer;
  output_address(session: Pointer, index: number): Pointer;
  output_length(session: Pointer, index: number): number;
  mesh_start(session: Pointer): void;
  mesh_resume(session: Pointer, answer: number): void;
}

/** A file's bytes, or why they cannot be had. A refusal is worded to follow the file's name. */
export type Answer = Uint8Array | "missing" | "too large" | { refusal: string };

let compiled: WebAssembly.Module | undefined;

/** An instance of its own, since a module's memory is given back only when the instance is dropped. */
export class Session {
  readonly #call: Exports;
  readonly #pointer: Pointer;

  constructor() {
    compiled ??= compileBase64(base64);
    this.#call = new WebAssembly.Instance(compiled).exports as unknown as Exports;
    this.#pointer = this.#call.session_new();
  }

  start(name: string): void {
    this.#send(name);
    this.#call.mesh_start(this.#pointer);
  }

  resume(answer: Answer): void {
    if (typeof answer === "string") {
      this.#call.mesh_resume(this.#pointer, answer === "missing" ? 1 : 2);
    } else {
      this.#send("refusal" in answer ? answer.refusal : answer);
      this.#call.mesh_resume(this.#pointer, "refusal" in answer ? 3 : 0);
    }
  }

  /** A copy of one of the last call's outputs. */
  output(index: number): Uint8Array<ArrayBuffer> {
    const address = this.#call.output_address(this.#pointer, index);
    return new Uint8Array(this.#call.memory.buffer, address, this.#call.output_length(this.#pointer, index)).slice();
  }

  #send(input: string | Uint8Array): void {
    const bytes = typeof input === "string" ? new TextEncoder().encode(input) : input;
    const address = this.#call.session_input(this.#pointer, bytes.length);
    new Uint8Array(this.#call.memory.buffer).set(bytes, address);
  }
}
