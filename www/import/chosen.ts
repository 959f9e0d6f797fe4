/** The files that someone picked or dropped, each with its path. */
export interface Chosen {
  /** What the collection will be called. */
  name: string;
  paths: string[];
  files: Blob[];
}

function choose(found: [string, File][]): Chosen {
  const paths = found.map(([path]) => path);
  const tops = [...new Set(paths.map((path) => path.split('/')[0] as string))].sort();
  const named = (pattern: RegExp) => tops.find((top) => pattern.test(top));
  const name = tops.length === 1 ? tops[0] : (named(/^tags\./i) ?? named(/\.(csv|tsv|xlsx|zip)$/i));
  return { name: name ?? `${paths.length} files`, paths, files: found.map(([, file]) => file) };
}

export const picked = (files: File[]): Chosen =>
  choose(files.map((file) => [file.webkitRelativePath || file.name, file]));

async function filesIn(entry: FileSystemEntry): Promise<[string, File][]> {
  if (entry.isFile) {
    const file = await new Promise<File>((found, failed) => (entry as FileSystemFileEntry).file(found, failed));
    return [[entry.fullPath.slice(1), file]];
  }
  if (entry.name.startsWith('.')) return [];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const children: FileSystemEntry[] = [];
  // A folder comes in batches, and an empty one ends it.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((found, failed) => reader.readEntries(found, failed));
    if (batch.length === 0) return (await Promise.all(children.map(filesIn))).flat();
    children.push(...batch);
  }
}

/** Must be called during the drop event, after which the browser empties the transfer. */
export async function dropped(transfer: DataTransfer): Promise<Chosen> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return picked([...transfer.files]);
  return choose((await Promise.all(entries.map(filesIn))).flat());
}
