/** The bytes of a WebAssembly module that the build has put into the script. */
export function decodeBase64(base64: string): Uint8Array<ArrayBuffer> {
  // Newer browsers have this, and it is many times as fast.
  const { fromBase64 } = Uint8Array as { fromBase64?: (text: string) => Uint8Array<ArrayBuffer> };
  if (fromBase64) return fromBase64(base64);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

export function compileBase64(base64: string): WebAssembly.Module {
  return new WebAssembly.Module(decodeBase64(base64));
}
