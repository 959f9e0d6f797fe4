/** Runs MobileNet over the open collection's thumbnails when a question needs that, and keeps what it gives. */
import type { Embedder } from '../engine/ask.ts';
import type { Content } from '../engine/files.ts';
import { builtInEmbeddings, withNetwork } from '../engine/mobilenet.ts';
import { READERS, type Reader } from '../engine/reader.ts';
import { type Cache, cacheOf } from '../storage/cache.ts';
import type { OpenCollection } from '../workspace/workspace.ts';
import { describing } from './describing.ts';
import { page, tab } from './page.ts';

const BATCH = 24;
/** A change of parameter withdraws every question for a moment, which should not end the workers. */
const GRACE_MS = 250;

interface Batch {
  /** The path and key of each picture. */
  pictures: [string, string][];
  records: ArrayBuffer;
}

/** The stored batches that still hold. A record names its picture by path, and adding files can change a path. */
async function doneBatches(cache: Cache<Batch>, { pictures }: Content): Promise<Batch[]> {
  const keys = new Map(pictures.map(({ path, key }) => [path, key]));
  return (await cache.all()).filter((batch) => batch.pictures.every(([path, key]) => keys.get(path) === key));
}

/** Each batch is stored as it finishes, so the work outlasts a stop, a reload and the adding of files. */
async function embeddingsOf({ id, content }: OpenCollection, signal: AbortSignal): Promise<Blob> {
  if (!content) return builtInEmbeddings(id);
  const cache = cacheOf<Batch>(tab.store, id, 'embeddings');
  const batches = await doneBatches(cache, content);
  const known = new Set(batches.flatMap(({ pictures }) => pictures.map(([path]) => path)));
  const waiting = content.pictures.filter(({ path }) => !known.has(path));
  let done = known.size;
  const work = async (reader: Reader) => {
    while (waiting.length > 0) {
      const pictures = waiting.splice(-BATCH);
      const thumbnails = new Map(pictures.map(({ path, thumbnail }) => [path, thumbnail]));
      const records = await (await reader.call((api) => api.record(thumbnails))).arrayBuffer();
      const batch: Batch = { pictures: pictures.map(({ path, key }) => [path, key]), records };
      batches.push(batch);
      await cache.put(String(batch.pictures[0]), batch);
      done += pictures.length;
      if (!signal.aborted) describing.value = { done, total: content.pictures.length };
    }
  };
  const start = performance.now();
  const lanes = Math.min(READERS, Math.ceil(waiting.length / BATCH));
  await Promise.all(Array.from({ length: lanes }, () => withNetwork(work, signal)));
  if (lanes > 0) performance.measure('tfc:describe', { start });
  return new Blob(batches.map(({ records }) => records));
}

interface Task {
  bytes: Uint8Array;
  controller: AbortController;
  waiters: number;
  records: Promise<Blob>;
}

let task: Task | undefined;

function end(ended: Task): void {
  ended.controller.abort();
  if (task !== ended) return;
  task = undefined;
  describing.value = undefined;
}

function begin(open: OpenCollection): Task {
  if (task) end(task);
  const controller = new AbortController();
  const begun = { bytes: open.bytes, controller, waiters: 0, records: embeddingsOf(open, controller.signal) };
  describing.value = { done: 0, total: 0 };
  begun.records.then(
    () => end(begun),
    () => end(begun),
  );
  task = begun;
  return begun;
}

export const embed: Embedder = async (bytes, signal) => {
  const open = page.collection;
  if (open?.bytes !== bytes) throw new Error('The collection is no longer open.');
  const joined = task?.bytes === bytes ? task : begin(open);
  joined.waiters += 1;
  return new Promise((resolve, reject) => {
    joined.records.then(resolve, reject);
    signal.addEventListener('abort', () => {
      joined.waiters -= 1;
      setTimeout(() => joined.waiters === 0 && end(joined), GRACE_MS);
      reject(signal.reason);
    });
  });
};
