/** Starts the model's workers, which share one compiled module. */
import initBrotli, { decompress } from 'brotli-dec-wasm/web';
import type { Remote } from 'comlink';
import decoderUrl from '../generated/brotli.bin?url';
import wasmUrl from '../generated/model.bin?url';
import type { ModelApi } from './model.worker.ts';
import { fetchFile, fetchPacked, once } from './packed.ts';
import { RemoteWorker } from './remote.ts';

const compile = once(() => {
  const decoder = fetchPacked(decoderUrl, 'The model').then((file) => initBrotli({ module_or_path: file }));
  const model = fetchFile(wasmUrl, 'The model', async (response) => {
    const [packed] = await Promise.all([response.arrayBuffer(), decoder]);
    return WebAssembly.compile(decompress(new Uint8Array(packed)) as Uint8Array<ArrayBuffer>);
  });
  return Promise.all([model, decoder]).then(([module]) => module);
});

export class ModelWorker extends RemoteWorker<ModelApi> {
  private readonly start: () => Promise<void>;

  constructor(name: 'session' | 'runner') {
    super(new Worker(new URL('./model.worker.ts', import.meta.url), { type: 'module', name }));
    this.start = once(() => super.call(async (api) => api.start(await compile())));
    this.start().catch(() => 'The first call tries again, and reports it.');
  }

  override async call<T>(use: (api: Remote<ModelApi>) => Promise<T>): Promise<T> {
    await this.start();
    return super.call(use);
  }
}
