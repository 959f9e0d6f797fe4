/** Starts the reader's workers. They last for one task, since a wasm module never gives memory back. */

import wasmUrl from '../generated/reader.bin?url';
import { fetchModule } from './modules.ts';
import { DownloadError, once } from './packed.ts';
import type { ReaderApi } from './reader.worker.ts';
import { RemoteWorker } from './remote.ts';

export type Reader = RemoteWorker<ReaderApi>;

/** Each holds a whole decoded photograph, so memory bounds a pool before the cores do. */
export const READERS = Math.min(4, navigator.hardwareConcurrency || 2);

const compile = once(() => fetchModule(wasmUrl, 'The file reader'));

export async function withReader<T>(use: (reader: Reader) => Promise<T>, signal?: AbortSignal): Promise<T> {
  const module = await compile();
  signal?.throwIfAborted();
  const reader: Reader = new RemoteWorker(
    new Worker(new URL('./reader.worker.ts', import.meta.url), { type: 'module' }),
  );
  const end = () => reader.end();
  signal?.addEventListener('abort', end);
  try {
    await reader
      .call((api) => api.start(module))
      .catch((error) => {
        throw new DownloadError('The file reader', error);
      });
    return await use(reader);
  } finally {
    signal?.removeEventListener('abort', end);
    end();
  }
}
