// Has the browser decode the pictures of meshes.
import type { SpriteSource } from "../sprites.js";
import type { EncodedPicture, FoundMesh } from "./read.js";

/** A 2D canvas premultiplies, which loses the colour of a clear pixel. A WebGL texture keeps it. */
function straightPixels(bitmap: ImageBitmap): Uint8Array | undefined {
  const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
  if (!gl) return undefined;
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  const data = new Uint8Array(bitmap.width * bitmap.height * 4);
  gl.readPixels(0, 0, bitmap.width, bitmap.height, gl.RGBA, gl.UNSIGNED_BYTE, data);
  // A page may have only a few contexts, and the game's own is the one that would be taken away.
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  return data;
}

function withoutAlpha(bitmap: ImageBitmap): SpriteSource {
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext("2d");
  if (!context) return bitmap;
  context.drawImage(bitmap, 0, 0);
  const drawn = context.getImageData(0, 0, width, height).data;
  let alpha = 255;
  for (let at = 3; at < drawn.length; at += 4) alpha &= drawn[at];
  const data = (alpha < 255 && straightPixels(bitmap)) || drawn;
  for (let at = 3; at < data.length; at += 4) data[at] = 255;
  bitmap.close();
  return { width, height, data };
}

async function decode({ type, isOpaque, bytes }: EncodedPicture): Promise<SpriteSource | null> {
  try {
    const options = { colorSpaceConversion: "none", premultiplyAlpha: "none" } as const;
    const bitmap = await createImageBitmap(new Blob([bytes], { type }), options);
    return isOpaque && type === "image/png" ? withoutAlpha(bitmap) : bitmap;
  } catch {
    return null;
  }
}

function undecoded(): string {
  const cause =
    typeof createImageBitmap === "function" ? "is damaged; save it again" : "cannot be decoded outside a browser";
  return `goes without one of its textures, which ${cause}`;
}

/** A picture that cannot be decoded is left out, with a warning. */
export async function decodeMeshes(found: readonly FoundMesh[]): Promise<FoundMesh<SpriteSource>[]> {
  const encoded = new Set(found.flatMap(({ mesh }) => mesh?.pictures ?? []));
  const decoded = new Map(
    await Promise.all([...encoded].map(async (own) => [own, own && (await decode(own))] as const)),
  );
  return found.map(({ name, mesh, warnings }) => {
    if (!mesh) return { name, warnings };
    const pictures = (mesh.pictures ?? []).map((picture) => decoded.get(picture) ?? null);
    const isWhole = pictures.every((picture, index) => picture || !mesh.pictures?.[index]);
    return { name, mesh: { ...mesh, pictures }, warnings: isWhole ? warnings : [...warnings, undecoded()] };
  });
}
