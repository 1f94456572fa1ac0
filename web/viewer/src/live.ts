// Listens for what `render` streams: one line of JSON, a PNG, and a system.json.
import { createHash, timingSafeEqual } from "node:crypto";
import { createServer, type Server } from "node:net";
import type { DropReason } from "./drops.js";

export const LARGEST_HEADER = 64 << 10;
export const LARGEST_PAYLOAD = 4 << 20;
const DEADLINE_MS = 5000;
const MOST_CONNECTIONS = 64;

export interface Delivery {
  png: Buffer;
  /** Empty if the sender gave only a picture. */
  system: Buffer;
  operations: number | undefined;
}

interface Header {
  length: number;
  systemLength: number;
  operations: number | undefined;
}

function isCount(value: unknown, most: number): value is number {
  return Number.isInteger(value) && (value as number) >= 0 && (value as number) <= most;
}

function digest(text: string): Buffer {
  return createHash("sha256").update(text, "utf16le").digest();
}

function parseHeader(line: Buffer, expected: string): Header | DropReason {
  let fields: Record<string, unknown>;
  try {
    fields = JSON.parse(line.toString()) ?? {};
  } catch {
    return "header";
  }
  const { token, length, systemLength = 0, operationCount } = fields;
  if (typeof token !== "string" || !timingSafeEqual(digest(token), digest(expected))) return "token";
  if (!isCount(length, LARGEST_PAYLOAD) || !isCount(systemLength, LARGEST_PAYLOAD)) return "header";
  return { length, systemLength, operations: isCount(operationCount, 1e9) ? operationCount : undefined };
}

/** Reads one connection's bytes, however they are cut up. It sets no room aside for a payload without the token. */
export class Reader {
  readonly #token: string;
  #header: Header | undefined;
  #buffer = Buffer.allocUnsafe(LARGEST_HEADER);
  #filled = 0;

  constructor(token: string) {
    this.#token = token;
  }

  push(chunk: Buffer): Delivery | "more" | DropReason {
    if (!this.#header) {
      const newline = chunk.indexOf("\n");
      const part = newline < 0 ? chunk : chunk.subarray(0, newline);
      if (this.#filled + part.length > LARGEST_HEADER) return "header";
      this.#filled += part.copy(this.#buffer, this.#filled);
      if (newline < 0) return "more";
      const header = parseHeader(this.#buffer.subarray(0, this.#filled), this.#token);
      if (typeof header === "string") return header;
      this.#header = header;
      this.#buffer = Buffer.alloc(this.#header.length + this.#header.systemLength);
      this.#filled = 0;
      return this.push(chunk.subarray(newline + 1));
    }
    this.#filled += chunk.copy(this.#buffer, this.#filled);
    if (this.#filled < this.#buffer.length) return "more";
    const { length, operations } = this.#header;
    return { png: this.#buffer.subarray(0, length), system: this.#buffer.subarray(length), operations };
  }
}

/** It never replies. A connection that breaks a rule is dropped. */
export function createListener(
  token: string,
  deliver: (delivery: Delivery) => void,
  drop: (reason: DropReason) => void,
): Server {
  const server = createServer((socket) => {
    const reader = new Reader(token);
    const deadline = setTimeout(() => socket.destroy(), DEADLINE_MS);
    let isSettled = false;
    socket.on("close", () => {
      clearTimeout(deadline);
      // A connection that says nothing is only checking that the port is open.
      if (!isSettled && socket.bytesRead > 0) drop("unfinished");
    });
    socket.on("error", () => socket.destroy());
    socket.on("data", (chunk) => {
      const result = socket.destroyed ? "more" : reader.push(chunk);
      if (result === "more") return;
      isSettled = true;
      socket.destroy();
      if (typeof result === "string") drop(result);
      else deliver(result);
    });
  });
  server.maxConnections = MOST_CONNECTIONS;
  return server;
}
