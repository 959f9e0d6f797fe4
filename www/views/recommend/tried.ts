/** The picture that is being tried. It stays in this tab's memory, and joins no collection or link. */
import { signal } from '@preact/signals';
import { withNetwork } from '../../engine/mobilenet.ts';
import { withReader } from '../../engine/reader.ts';
import { fileOf } from '../../engine/thumbnails.ts';
import type { PictureOutcome } from '../../pkg/reader/tfc.js';
import { beginWork } from '../../state/activity.ts';
import { checkForRelease } from '../../state/release.ts';

export interface Tried {
  name: string;
  thumbnail: Blob;
  url: string;
  cedd: number[];
  mobilenet?: number[];
}

export const tried = signal<Tried | undefined>(undefined);
export const triedFailure = signal<unknown>(undefined);

let latest: unknown;

/** Only the latest work counts. */
async function replace(work: () => Promise<Tried>): Promise<void> {
  const end = beginWork();
  latest = work;
  triedFailure.value = undefined;
  try {
    const next = await work();
    if (latest === work) tried.value = next;
  } catch (error) {
    if (latest === work) triedFailure.value = error;
    checkForRelease();
  } finally {
    end();
  }
}

export function tryPicture(file: File): Promise<void> {
  const entry = { path: file.name, source: 0, member: null, size: file.size };
  if (tried.value) URL.revokeObjectURL(tried.value.url);
  tried.value = undefined;
  return replace(async () => {
    const { outcomes, thumbnails } = await withReader((reader) => reader.call((api) => api.describe([[file, entry]])));
    const outcome: PictureOutcome = JSON.parse(outcomes[0] as string);
    const packed = thumbnails.get(file.name);
    if (outcome.kind === 'unreadable' || !packed)
      throw new Error(`${file.name}: ${'reason' in outcome ? outcome.reason : ''}`);
    const thumbnail = fileOf(packed);
    return { name: file.name, thumbnail, url: URL.createObjectURL(thumbnail), cedd: outcome.descriptor };
  });
}

/** From its thumbnail, as for the collection's own pictures. */
export function embedTried(picture: Tried): Promise<void> {
  return replace(async () => ({
    ...picture,
    mobilenet: await withNetwork((reader) => reader.call((api) => api.embed(picture.thumbnail))),
  }));
}
