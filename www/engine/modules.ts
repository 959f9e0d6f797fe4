/** Fetches and compiles the crate's wasm modules, which the build has compressed with Brotli. */
import { transfer } from 'comlink';
import decoderUrl from '../generated/brotli.bin?url';
import type { BrotliApi } from './brotli.worker.ts';
import { fetchFile, fetchPacked } from './packed.ts';
import { RemoteWorker } from './remote.ts';

export function fetchModule(url: string, what: string): Promise<WebAssembly.Module> {
  const decoder = fetchPacked(decoderUrl, what);
  decoder.catch(() => 'The error is reported where the promise is awaited.');
  const module = fetchFile(url, what, async (response) => {
    const [packed, wasm] = await Promise.all([response.arrayBuffer(), decoder]);
    return WebAssembly.compile(await worker.call((api) => api.decompress(transfer(packed, [packed]), wasm)));
  });
  const worker = new RemoteWorker<BrotliApi>(
    new Worker(new URL('./brotli.worker.ts', import.meta.url), { type: 'module' }),
  );
  return module.finally(() => worker.end());
}
