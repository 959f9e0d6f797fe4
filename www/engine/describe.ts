/** Describes pictures over a pool of workers. */

import type { FileEntry, PictureOutcome } from '../pkg/reader/tfc.js';
import { READERS, type Reader, withReader } from './reader.ts';
import type { Thumbnails } from './thumbnails.ts';

export interface Task {
  signal: AbortSignal;
  onProgress(done: number, total: number): void;
}

/** Small pictures go several to a message, and large ones alone. */
const BATCH = { pictures: 32, bytes: 1_000_000 };

function batches(pictures: FileEntry[]): FileEntry[][] {
  const all: FileEntry[][] = [];
  for (const entry of pictures) {
    const last = all.at(-1);
    const bytes = (last ?? []).reduce((sum, { size }) => sum + size, entry.size);
    if (last && last.length < BATCH.pictures && bytes <= BATCH.bytes) last.push(entry);
    else all.push([entry]);
  }
  return all;
}

/** Returns each picture's outcome as JSON, and the thumbnails under their pictures' indices. */
export async function describeAll(
  files: Blob[],
  entries: FileEntry[],
  { signal, onProgress }: Task,
): Promise<{ outcomes: string[]; thumbnails: Thumbnails }> {
  // Different pictures may have one path.
  const pictures = entries.map((entry, index) => ({ ...entry, path: String(index) }));
  const thumbnails: Thumbnails = new Map();
  const outcomes = new Map<FileEntry, string | undefined>();
  const waiting = batches(pictures).reverse();
  const work = async (reader: Reader) => {
    for (let batch = waiting.pop(); batch; batch = waiting.pop()) {
      const sourced = batch.map((entry): [Blob, FileEntry] => [files[entry.source] as Blob, entry]);
      try {
        const done = await reader.call((api) => api.describe(sourced));
        for (const [index, entry] of batch.entries()) outcomes.set(entry, done.outcomes[index]);
        for (const [path, file] of done.thumbnails) thumbnails.set(path, file);
      } catch {
        signal.throwIfAborted();
        // Tried one by one, only the picture at fault is lost.
        const failure: PictureOutcome = { kind: 'unreadable', reason: 'Its decoder failed.' };
        if (batch.length > 1) waiting.push(...batch.map((entry) => [entry]));
        else outcomes.set(batch[0] as FileEntry, JSON.stringify(failure));
        // A worker that has failed may be in any state, so a new one takes over.
        return;
      }
    }
  };
  const lane = async () => {
    while (waiting.length > 0) await withReader(work, signal);
  };
  const ticker = setInterval(() => onProgress(outcomes.size, pictures.length), 200);
  try {
    const lanes = Math.min(READERS, waiting.length);
    await Promise.all(Array.from({ length: lanes }, lane));
  } finally {
    waiting.length = 0;
    clearInterval(ticker);
  }
  return { outcomes: pictures.map((entry) => outcomes.get(entry) as string), thumbnails };
}
