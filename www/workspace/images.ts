/** Stored work refers to an image by a key, because adding files can change its name. The model and the URL use names. */
import type { Content } from '../engine/files.ts';
import type { Edit } from '../pkg/model/tfc.js';

export type Rename = (image: string) => string;

export const nameOfKey =
  (content: Content | undefined): Rename =>
  (key) =>
    content?.aliases.get(key) ?? key;

export function keyOfName(content: Content | undefined): Rename {
  const keys = new Map(content?.pictures.map(({ name, key }) => [name, key]));
  return (name) => keys.get(name) ?? name;
}

export function renameImages(edit: Edit, rename: Rename): Edit {
  if (edit.kind === 'move') return edit;
  const image = rename(edit.image);
  return edit.kind === 'mark' ? { ...edit, image, neighbour: rename(edit.neighbour) } : { ...edit, image };
}
