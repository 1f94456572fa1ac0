// Gets a mesh's files from a game's own function, which may fetch them.
import type { Answer } from "./module.js";
import type { FileRequest } from "./read.js";

/** Gives the file at a path that is relative to the folder of `system.json`, or nothing if there is none. */
export type FetchFile = (path: string) => Promise<FetchedFile> | FetchedFile;

/** Its bytes, or the `Response` that brings them. */
export type FetchedFile = Uint8Array | ArrayBuffer | { readonly status: number } | null | undefined;

/** Stops as soon as there is too much, which a server need not say beforehand. */
async function bodyOf(response: Response, mostBytes: number): Promise<Answer> {
  const reader = response.body?.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let length = 0;
  for (let chunk; (chunk = (await reader?.read())?.value);) {
    length += chunk.length;
    if (length > mostBytes) {
      await reader?.cancel();
      return "too large";
    }
    chunks.push(chunk);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

async function answerFor(file: FetchedFile, mostBytes: number): Promise<Answer> {
  if (!file) return "missing";
  if ("byteLength" in file) return file.byteLength > mostBytes ? "too large" : new Uint8Array(file);
  const response = file as Response;
  // For a file that they lack, some stores answer 403, and development servers answer with the game's page.
  const isPage = response.ok && response.headers.get("Content-Type")?.startsWith("text/html");
  if (response.ok && !isPage) return bodyOf(response, mostBytes);
  if (isPage || [403, 404, 410].includes(response.status)) return "missing";
  throw new Error(`the server answered ${response.status}`);
}

export async function download(fetchFile: FetchFile, { path, mostBytes }: FileRequest): Promise<Answer> {
  try {
    return await answerFor(await fetchFile(path), mostBytes);
  } catch (error) {
    return { refusal: `cannot be fetched (${error instanceof Error ? error.message : error})` };
  }
}
