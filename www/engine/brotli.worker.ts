/** The Brotli decoder in a worker, because a wasm module takes too long to decompress on the page's thread. */
import init, { decompress } from 'brotli-dec-wasm/web';
import { expose, transfer } from 'comlink';
import { holdLock } from './remote.ts';

const api = {
  holdLock,
  /** `decoder` is the decoder's own wasm module. */
  async decompress(packed: ArrayBuffer, decoder: ArrayBuffer) {
    await init({ module_or_path: decoder });
    const bytes = decompress(new Uint8Array(packed)) as Uint8Array<ArrayBuffer>;
    return transfer(bytes, [bytes.buffer]);
  },
};

export type BrotliApi = typeof api;
expose(api);
