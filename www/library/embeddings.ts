/** Runs MobileNet over the open collection's thumbnails when a question needs that, and keeps what it gives. */
import type { Embedder } from '../engine/ask.ts';
import { builtInEmbeddings, withNetwork } from '../engine/mobilenet.ts';
import { READERS, type Reader } from '../engine/reader.ts';
import type { Thumbnail, Thumbnails } from '../engine/thumbnails.ts';
import { collection } from '../state/collection.ts';
import { describing } from '../state/describing.ts';
import type { OpenCollection, Own } from '../state/own.ts';
import { readEmbeddings, writeEmbeddings } from './store.ts';

const BATCH = 24;
/** A change of parameter withdraws every question for a moment, which should not end the workers. */
const GRACE_MS = 250;

interface Batch {
  thumbnails: Thumbnails;
  records: Blob;
}

/** What is done outlasts a stop, and the adding of files. */
const batches = new WeakMap<Thumbnail, Batch>();

function remember(batch: Batch): void {
  for (const thumbnail of batch.thumbnails.values()) batches.set(thumbnail, batch);
}

/** A batch counts only if all of it is still in the collection, since a path may since mean another picture. */
function doneOf({ thumbnails }: Own): Batch[] {
  const all = new Set([...thumbnails.values()].flatMap((thumbnail) => batches.get(thumbnail) ?? []));
  return [...all].filter((batch) => [...batch.thumbnails].every(([path, one]) => thumbnails.get(path) === one));
}

async function describeRest(own: Own, signal: AbortSignal): Promise<void> {
  const known = new Set(doneOf(own).flatMap(({ thumbnails }) => [...thumbnails.keys()]));
  const waiting = [...own.thumbnails].filter(([path]) => !known.has(path));
  let done = known.size;
  const work = async (reader: Reader) => {
    while (waiting.length > 0) {
      const thumbnails = new Map(waiting.splice(-BATCH));
      remember({ thumbnails, records: await reader.call((api) => api.record(thumbnails)) });
      done += thumbnails.size;
      if (!signal.aborted) describing.value = { done, total: own.thumbnails.size };
    }
  };
  const start = performance.now();
  const lanes = Math.min(READERS, Math.ceil(waiting.length / BATCH));
  await Promise.all(Array.from({ length: lanes }, () => withNetwork(work, signal)));
  if (lanes > 0) performance.measure('tfc:describe', { start });
}

async function embeddingsOf(open: OpenCollection | Own, signal: AbortSignal): Promise<Blob> {
  if (!('id' in open)) return builtInEmbeddings(open.name);
  const { id, content, thumbnails } = open;
  const kept = await readEmbeddings(id).catch(() => undefined);
  if (kept?.content === content) {
    // A copy, since the store's own can't be read once it has been replaced.
    const records = new Blob([await kept.records.arrayBuffer()]);
    remember({ thumbnails, records });
    return records;
  }
  await describeRest(open, signal);
  const records = new Blob(doneOf(open).map((batch) => batch.records));
  await writeEmbeddings(id, { content, records }).catch(() => 'They are made again after a reload.');
  return records;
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

function begin(open: OpenCollection | Own): Task {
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
  const open = collection.peek();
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
