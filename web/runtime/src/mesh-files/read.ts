// Reads an effect's mesh files, with the reader and the limits of the previews.
import type { MeshData } from "../meshes.js";
import { Session, type Answer } from "./module.js";

/** A PNG or a JPEG with no metadata. Meshes that show one picture share one of these. */
export interface EncodedPicture {
  readonly type: string;
  /** Whether its material ignores its alpha. */
  readonly isOpaque: boolean;
  readonly bytes: Uint8Array<ArrayBuffer>;
}

/** What became of a mesh's name. */
export interface FoundMesh<Picture = EncodedPicture> {
  readonly name: string;
  /** With none, the one warning says why. */
  readonly mesh?: MeshData<Picture>;
  /** Each is worded to follow the name. */
  readonly warnings: readonly string[];
}

/** A file that a mesh needs. */
export interface FileRequest {
  /** Relative to the folder of `system.json`, with `/` between its parts, and not escaped. */
  readonly path: string;
  readonly mostBytes: number;
  /** The mesh's name, and the path of its own file. */
  readonly name: string;
  readonly mesh: string;
}

interface Header {
  parts: [first: number, count: number, picture: number | null][];
  pictures: ({ id: number; type: string; isOpaque: boolean } | null)[];
  warnings: string[];
}

type Reply = { path: string; mostBytes: number } | { error: string } | Header;

function meshOf(session: Session, header: Header, known: Map<number, EncodedPicture>): MeshData<EncodedPicture> {
  const pictures = header.pictures.map((picture, index) => {
    if (!picture) return null;
    const { id, type, isOpaque } = picture;
    if (!known.has(id)) known.set(id, { type, isOpaque, bytes: session.output(3 + index) });
    return known.get(id) ?? null;
  });
  return {
    vertices: new Float32Array(session.output(1).buffer),
    indices: new Uint32Array(session.output(2).buffer),
    parts: header.parts.map(([first, count, picture]) => ({ first, count, picture: picture ?? undefined })),
    pictures,
  };
}

/** Yields for each file. They are read one at a time, so that the same mesh is always the one to pass a limit. */
function* reading(names: readonly string[]): Generator<FileRequest, FoundMesh[], Answer> {
  const session = new Session();
  const pictures = new Map<number, EncodedPicture>();
  const reply = (): Reply => JSON.parse(new TextDecoder().decode(session.output(0)));
  const found: FoundMesh[] = [];
  for (const name of names) {
    session.start(name);
    let mesh: string | undefined;
    let last = reply();
    for (; "path" in last; last = reply()) session.resume(yield { ...last, name, mesh: (mesh ??= last.path) });
    if ("error" in last) found.push({ name, warnings: [last.error] });
    else found.push({ name, mesh: meshOf(session, last, pictures), warnings: last.warnings });
  }
  return found;
}

/** Reads these meshes of one effect. What `read` throws is worded to follow the file's name. */
export function readMeshesSync(names: readonly string[], read: (request: FileRequest) => Answer): FoundMesh[] {
  const steps = reading(names);
  let step = steps.next();
  while (!step.done) {
    let answer: Answer;
    try {
      answer = read(step.value);
    } catch (error) {
      answer = refusalFor(error);
    }
    step = steps.next(answer);
  }
  return step.value;
}

/** The same, for files that take time to come. */
export async function readMeshes(
  names: readonly string[],
  read: (request: FileRequest) => Promise<Answer>,
): Promise<FoundMesh[]> {
  const steps = reading(names);
  let step = steps.next();
  while (!step.done) step = steps.next(await read(step.value).catch(refusalFor));
  return step.value;
}

function refusalFor(error: unknown): Answer {
  return { refusal: error instanceof Error ? error.message : String(error) };
}
