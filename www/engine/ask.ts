/** Puts questions to the long-lived session worker, and brings it back if it is lost. */
import type { Answer, Catalogue, Inquiry, Question, Reply } from '../pkg/model/tfc.js';
import { labKeeper, recordStages, scheduler, spareScheduler } from './jobs.ts';
import { DownloadError } from './packed.ts';
import type { Waiter } from './scheduler.ts';
import { ModelWorker } from './workers.ts';

export type Kind = Question['kind'];
export type Details<K extends Kind> = Extract<Question, { kind: K }>['details'];
export type Answered<K extends Kind> = Extract<Answer, { kind: K }>['value'];

const OF_TRIALS: Kind[] = ['lab', 'export', 'failures', 'record', 'rerun'];
const SPARE: Kind[] = ['gauge'];

/** A collection of at most this many bytes keeps its session while one other collection is in use. */
const SMALL_BYTES = 2e6;

let session: ModelWorker | undefined;
let opened: Uint8Array | undefined;
let previous: { session: ModelWorker; opened: Uint8Array } | undefined;
const queue: { isFirst: boolean; run(): Promise<void> }[] = [];
let isSending = false;
let urgentQuestions = 0;

function currentSession(): ModelWorker {
  session ??= new ModelWorker('session');
  return session;
}

/** Downloads the model, starts its workers, and returns its parameters and models. */
export async function startModel(): Promise<Catalogue> {
  if (session?.lost) {
    // The runners come from the same download.
    scheduler.dropIdleRunners();
    replaceSession();
  }
  const started = currentSession();
  scheduler.prepare(2);
  try {
    return await started.call((api) => api.catalogue());
  } catch (error) {
    throw started.lost ? new DownloadError('The model', error) : error;
  }
}

export const newSeed = (): Promise<number> => currentSession().call((api) => api.newSeed());

function replaceSession(): void {
  session?.end();
  session = new ModelWorker('session');
  opened = undefined;
}

/** The page keeps the collection's bytes, so a new session loses only its cache. */
async function sessionFor(bytes: Uint8Array): Promise<ModelWorker> {
  session = currentSession();
  if (opened && opened !== bytes) {
    // Wasm memory never shrinks, so each collection gets a fresh worker.
    const [next, left] = [previous?.opened === bytes ? previous : undefined, { session, opened }];
    if (!next) previous?.session.end();
    previous = opened.length <= SMALL_BYTES ? left : undefined;
    if (!previous) session.end();
    [session, opened] = [next?.session ?? new ModelWorker('session'), next?.opened];
  }
  if (!opened) await session.call((api) => api.open(bytes));
  opened = bytes;
  return session;
}

async function sendQueued(): Promise<void> {
  // One redraw asks many questions, and they should all be here before the first is picked.
  await undefined;
  while (queue.length > 0) {
    const index = queue.findIndex(({ isFirst }) => isFirst);
    await queue.splice(Math.max(0, index), 1)[0]?.run();
  }
  isSending = false;
}

/** One at a time, so that a question that is outdated by its turn is never sent. Pictures go first. */
function send(bytes: Uint8Array, request: Inquiry, signal: AbortSignal): Promise<[Reply, ModelWorker]> {
  return new Promise((resolve, reject) => {
    const run = async () => {
      if (signal.aborted) return reject(signal.reason);
      try {
        const asked = await sessionFor(bytes);
        if (OF_TRIALS.includes(request.question.kind)) await labKeeper.peek()?.prime(asked);
        resolve([await asked.call((api) => api.ask(request)), asked]);
      } catch (error) {
        replaceSession();
        reject(error);
      }
    };
    queue.push({ isFirst: request.question.kind === 'recommend', run });
    if (isSending) return;
    isSending = true;
    void sendQueued();
  });
}

/** Gets MobileNet's embeddings of a collection's pictures. It stops when every signal has aborted. */
export type Embedder = (bytes: Uint8Array, signal: AbortSignal) => Promise<Blob>;

let embedder: Embedder;
const supplied = new WeakMap<ModelWorker, Promise<void>>();

export function embedWith(given: Embedder): void {
  embedder = given;
}

/** Gives the session MobileNet's embeddings. Returns the error if they could not be computed. */
async function supply(asked: ModelWorker, bytes: Uint8Array, signal: AbortSignal): Promise<Error | undefined> {
  const records = supplied.has(asked) ? undefined : await embedder(bytes, signal).catch((error: Error) => error);
  signal.throwIfAborted();
  if (records instanceof Error) return records;
  if (records && !supplied.has(asked))
    supplied.set(
      asked,
      asked.call((api) => api.setEmbeddings(records)),
    );
  await supplied.get(asked);
  return undefined;
}

export interface Outcome extends Reply {
  /** The error behind the refusal, if MobileNet's embeddings could not be computed. */
  embeddingError?: Error;
}

export interface AskOptions {
  signal: AbortSignal;
  background: boolean;
  /** Gets each reply that still awaits jobs. */
  onProgress?(reply: Reply): void;
}

/** Asks until no job is awaited. Rejects if a worker fails or the signal aborts. */
export async function ask(bytes: Uint8Array, request: Inquiry, options: AskOptions): Promise<Outcome> {
  const { signal, background, onProgress } = options;
  const jobs = SPARE.includes(request.question.kind) ? spareScheduler : scheduler;
  const waiter: Waiter = { background, wake() {} };
  let failure: unknown;
  signal.addEventListener('abort', () => waiter.wake(), { once: true });
  if (!background) urgentQuestions += 1;
  try {
    for (;;) {
      const woken = new Promise<void>((resolve) => {
        waiter.wake = (error) => {
          failure ??= error;
          resolve();
        };
      });
      const [reply, asked] = await send(bytes, request, signal);
      jobs.want(waiter, asked, reply.awaited);
      signal.throwIfAborted();
      if (reply.undescribed) {
        const embeddingError = await supply(asked, bytes, signal);
        if (embeddingError) return { ...reply, refusal: embeddingError.message, embeddingError };
        continue;
      }
      if (reply.awaited.length === 0 || reply.refusal) return reply;
      onProgress?.(reply);
      await woken;
      if (failure) throw failure;
    }
  } finally {
    jobs.want(waiter, currentSession(), []);
    if (!background) urgentQuestions -= 1;
    if (urgentQuestions === 0) recordStages();
  }
}

/** One question outside any view. Rejects only if a worker fails. */
export async function askOnce<K extends Kind>(
  bytes: Uint8Array,
  subject: Omit<Inquiry, 'question'>,
  kind: K,
  details: Details<K>,
): Promise<{ value: Answered<K> | undefined; refusal: string | undefined; embeddingError: Error | undefined }> {
  const options = { signal: new AbortController().signal, background: false };
  const { answer, refusal, embeddingError } = await ask(
    bytes,
    { ...subject, question: { kind, details } as Question },
    options,
  );
  return { value: answer?.value as Answered<K> | undefined, refusal: refusal ?? undefined, embeddingError };
}
