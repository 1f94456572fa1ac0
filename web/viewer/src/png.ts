// Checks that bytes are a PNG, without decoding them.

const SIGNATURE = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a]);
const LARGEST_SIDE = 4096;
/** The chunks that hold the picture. The previews ignore colour profiles too. */
const PICTURE = new Set(["IHDR", "PLTE", "tRNS", "IDAT", "IEND"]);

export interface Png {
  /** The picture alone, with no metadata and nothing after its end. */
  bytes: Buffer;
  pixels: number;
}

/** Throws, with a message that can follow the file's name, if it is not a whole PNG within the limit. */
export function readPng(file: Buffer): Png {
  if (file.length < 33 || !file.subarray(0, 8).equals(SIGNATURE) || file.toString("latin1", 12, 16) !== "IHDR") {
    throw new Error("is not a PNG");
  }
  const [width, height] = [file.readUInt32BE(16), file.readUInt32BE(20)];
  if (Math.min(width, height) < 1 || Math.max(width, height) > LARGEST_SIDE) {
    throw new Error(`is ${width}×${height} pixels, and the limit is ${LARGEST_SIDE} a side`);
  }
  const kept: Buffer[] = [SIGNATURE];
  for (let at = 8; at + 12 <= file.length;) {
    const [end, type] = [at + 12 + file.readUInt32BE(at), file.toString("latin1", at + 4, at + 8)];
    if (PICTURE.has(type)) kept.push(file.subarray(at, end));
    if (type === "IEND" && end === at + 12) return { bytes: Buffer.concat(kept), pixels: width * height };
    at = end;
  }
  throw new Error("is not a whole PNG");
}
