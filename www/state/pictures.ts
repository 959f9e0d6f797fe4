/** The URLs of a collection's thumbnails. */
import type { Content } from '../engine/files.ts';
import { fileOf } from '../engine/thumbnails.ts';
import type { OpenCollection } from '../workspace/workspace.ts';

type Pictures = Map<string, Content['pictures'][number] & { url?: string }>;

const byContent = new WeakMap<Content, Pictures>();
const revoker = new FinalizationRegistry<Pictures>((pictures) => {
  for (const { url } of pictures.values()) if (url) URL.revokeObjectURL(url);
});

export function pictureAt(content: Content, path: string) {
  let pictures = byContent.get(content);
  if (!pictures) {
    pictures = new Map(content.pictures.map((picture) => [picture.path, { ...picture }]));
    byContent.set(content, pictures);
    revoker.register(content, pictures);
  }
  return pictures.get(path);
}

/** The built-in collections' pictures are files of the site. They end in .bin, because some hosts refuse .webp. */
export const builtInPictureUrl = (path: string): string => `sample/${path}.bin`;

export function pictureUrl(collection: OpenCollection | undefined, path: string): string | undefined {
  if (!collection?.content) return collection && builtInPictureUrl(path);
  const picture = pictureAt(collection.content, path);
  if (picture) picture.url ??= URL.createObjectURL(fileOf(picture.thumbnail));
  return picture?.url;
}
