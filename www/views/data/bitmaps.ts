/** Small copies of the thumbnails, which are quick to draw by the hundred. */

import type { Thumbnail } from '../../engine/thumbnails.ts';
import { pictureAt, pictureUrl } from '../../state/pictures.ts';
import type { OpenCollection } from '../../workspace/workspace.ts';

const SIZE = 96;
const MOST_KEPT = 1000;
const MOST_LOADING = 12;

const kept = new Map<Thumbnail | string, ImageBitmap | undefined>();
let loading = 0;

async function load(url: string | undefined): Promise<ImageBitmap> {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  const scale = SIZE / Math.max(image.width, image.height);
  const [resizeWidth, resizeHeight] = [image.width, image.height].map((side) => Math.ceil(side * scale));
  return createImageBitmap(image, { resizeWidth, resizeHeight, resizeQuality: 'medium' });
}

/** Until it is there, it returns nothing and calls `onLoaded` later. The least recently drawn go first. */
export function bitmapOf(
  collection: OpenCollection | undefined,
  path: string,
  onLoaded: () => void,
): ImageBitmap | undefined {
  // Not by its URL: making one waits on another process, and hundreds at once would stall a frame.
  const key = (collection?.content && pictureAt(collection.content, path)?.thumbnail) ?? path;
  const known = kept.get(key);
  if (kept.delete(key)) {
    kept.set(key, known);
  } else if (loading < MOST_LOADING) {
    loading += 1;
    kept.set(key, undefined);
    load(pictureUrl(collection, path))
      .then(
        (bitmap) => kept.set(key, bitmap),
        () => 'Its dot stands for it.',
      )
      .finally(() => {
        loading -= 1;
        if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value as string);
        onLoaded();
      });
  }
  return known;
}
