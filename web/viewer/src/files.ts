import { createHash } from "node:crypto";
import { closeSync, constants, fstatSync, openSync, readFileSync, statSync } from "node:fs";
import { LARGEST_FILE, TOO_LARGE } from "./faults/index.js";

/** Reads an ordinary file within the limit. A message that it throws can follow the file's name. */
export function readOrdinary(path: string): Buffer {
  let descriptor: number;
  try {
    // Without the flag, opening a FIFO waits for a writer.
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new Error(code === "ENOENT" ? "no such file; check the path" : `cannot be opened (${code})`, {
      cause: error,
    });
  }
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw new Error("is not an ordinary file");
    if (stats.size > LARGEST_FILE) throw new Error(TOO_LARGE);
    return readFileSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Changes whenever the file does. It is empty if there is no file. */
export function fingerprint(path: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return [ino, size, mtimeMs, ctimeMs].join();
  } catch {
    return "";
  }
}

/** A short name for a text, from which the text cannot be had. */
export function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
