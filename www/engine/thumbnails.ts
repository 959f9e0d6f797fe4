/** Many thumbnails share one `Blob`, since making or sending each `Blob` costs a trip to another process. */
export interface Thumbnail {
  pack: Blob;
  start: number;
  end: number;
}

/** By picture path. */
export type Thumbnails = Map<string, Thumbnail>;

export const fileOf = ({ pack, start, end }: Thumbnail): Blob => pack.slice(start, end);

export function pack(files: [string, Uint8Array][]): Thumbnails {
  const pack = new Blob(files.map(([, file]) => file as BlobPart));
  let end = 0;
  const place = (size: number): Thumbnail => {
    end += size;
    return { pack, start: end - size, end };
  };
  return new Map(files.map(([path, file]) => [path, place(file.length)]));
}

export async function unpack(thumbnails: Thumbnails): Promise<Uint8Array[]> {
  const contents = new Map<Blob, ArrayBuffer>();
  const files: Uint8Array[] = [];
  for (const { pack, start, end } of thumbnails.values()) {
    const content = contents.get(pack) ?? (await pack.arrayBuffer());
    contents.set(pack, content);
    files.push(new Uint8Array(content, start, end - start));
  }
  return files;
}
