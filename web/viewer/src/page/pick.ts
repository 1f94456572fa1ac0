// Gets files and folders from the user, by a drop or through a dialog.
import { byId } from "./dom.js";

/** Files by their paths, which start with the name of the folder that was picked, if one was. */
export type Picked = Map<string, File>;

const MOST_FILES = 20_000;
const TOO_MANY = `That is more than ${MOST_FILES.toLocaleString("en-US")} files; pick the effect's own folder.`;

/** Folders that are vast, and hold no effect. */
const SKIPPED = /\/(node_modules|\.git)(\/|$)/;

/** Something that was dropped, or is inside it. */
interface Item {
  name: string;
  /** A folder's contents. */
  children?: () => AsyncIterable<Item>;
  file?: () => Promise<File>;
}

function fromEntry(entry: FileSystemEntry): Item {
  const { name } = entry;
  if (entry.isFile) {
    return { name, file: () => new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)) };
  }
  async function* children(): AsyncIterable<Item> {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    // Each read gives only some of them.
    for (;;) {
      const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
      if (batch.length === 0) return;
      yield* batch.map(fromEntry);
    }
  }
  return { name, children };
}

type Handle = FileSystemFileHandle | (FileSystemDirectoryHandle & { values(): AsyncIterable<Handle> });

function fromHandle(handle: Handle): Item {
  const { name } = handle;
  if (handle.kind === "file") return { name, file: () => handle.getFile() };
  return {
    name,
    async *children() {
      for await (const child of handle.values()) yield fromHandle(child);
    },
  };
}

/** A drop's items are gone once its event ends, so this must be called during it. */
async function fromDrop(item: DataTransferItem & { getAsFileSystemHandle?(): Promise<Handle> }): Promise<Item | null> {
  const entry = item.webkitGetAsEntry();
  if (!entry?.isDirectory) {
    const file = item.getAsFile();
    return file && { name: file.name, file: async () => file };
  }
  // On a page that was opened from disk, Chromium reads a folder only through a handle.
  const handle = location.protocol === "file:" ? await item.getAsFileSystemHandle?.() : undefined;
  return handle ? fromHandle(handle) : fromEntry(entry);
}

async function walk(item: Item, path: string, picked: Picked): Promise<void> {
  if (SKIPPED.test(path)) return;
  if (picked.size > MOST_FILES) throw new Error(TOO_MANY);
  for await (const child of item.children?.() ?? []) await walk(child, `${path}/${child.name}`, picked);
  // A file that cannot be had, such as a dangling link, is no reason to refuse the rest.
  const file = await item.file?.().catch(() => undefined);
  if (file) picked.set(path, file);
}

function takeDrop({ items }: DataTransfer): () => Promise<Picked> {
  const taken = Promise.all([...items].map(fromDrop));
  return async () => {
    const picked: Picked = new Map();
    try {
      for (const item of await taken) if (item) await walk(item, item.name, picked);
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      throw new Error("The browser would not read that folder; use Open folder instead.", { cause: error });
    }
    return picked;
  };
}

function takeChoice(files: FileList): () => Promise<Picked> {
  const named = [...files].map((file) => [file.webkitRelativePath || file.name, file] as const);
  return async () => {
    const picked = new Map(named.filter(([path]) => !SKIPPED.test(path)));
    if (picked.size > MOST_FILES) throw new Error(TOO_MANY);
    return picked;
  };
}

/** Calls `open` for each drop, and each use of an Open button. */
export function onPick(open: (read: () => Promise<Picked>) => void): void {
  for (const kind of ["files", "folder"]) {
    const input = byId<HTMLInputElement>(kind);
    byId(`open-${kind}`).addEventListener("click", () => input.click());
    input.addEventListener("change", () => {
      if (input.files) open(takeChoice(input.files));
      input.value = "";
    });
  }
  for (const type of ["dragenter", "dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      // Left to itself, the browser would leave the page to show whatever was dropped.
      event.preventDefault();
      const files = event.dataTransfer?.types.includes("Files") ? event.dataTransfer : undefined;
      const isOver = type === "dragleave" ? event.relatedTarget !== null : type !== "drop";
      document.body.classList.toggle("dropping", isOver && files !== undefined);
      if (type === "drop" && files) open(takeDrop(files));
    });
  }
  // A drag that is cancelled does not always say so, but the pointer moves only once it is over.
  addEventListener("pointermove", () => document.body.classList.toggle("dropping", false));
}
