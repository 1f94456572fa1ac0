// Checks that bytes are a PNG, without decoding them.

const SIGNATURE = "\x89PNG\r\n\x1A\n";
const LARGEST_SIDE = 4096;
/** The chunks that hold the picture. The previews ignore colour profiles too. */
const PICTURE = new Set(["IHDR", "PLTE", "tRNS", "IDAT", "IEND"]);

export interface Png {
  /** The picture alone, with no metadata and nothing after its end. */
  bytes: Uint8Array<ArrayBuffer>;
  pixels: number;
}

/** Throws, with a message that can follow the file's name, if it is not a whole PNG within the limit. */
export function readPng(file: Uint8Array): Png {
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  const text = (start: number, end: number): string => String.fromCharCode(...file.subarray(start, end));
  if (file.length < 33 || text(0, 8) !== SIGNATURE || text(12, 16) !== "IHDR") {
    throw new Error("is not a PNG; save it again as one");
  }
  const width = view.getUint32(16);
  const height = view.getUint32(20);
  if (Math.min(width, height) < 1 || Math.max(width, height) > LARGEST_SIDE) {
    throw new Error(`is ${width}x${height} pixels, past the limit of ${LARGEST_SIDE} on a side; scale it down`);
  }
  const kept = new Uint8Array(file.length);
  kept.set(file.subarray(0, 8));
  let length = 8;
  for (let at = 8; at + 12 <= file.length;) {
    const chunk = file.subarray(at, at + 12 + view.getUint32(at));
    const type = text(at + 4, at + 8);
    if (PICTURE.has(type)) {
      kept.set(chunk, length);
      length += chunk.length;
    }
    if (type === "IEND" && view.getUint32(at) === 0) return { bytes: kept.slice(0, length), pixels: width * height };
    at += chunk.length;
  }
  throw new Error("is not a whole PNG; save it again");
}
