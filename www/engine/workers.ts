/** Starts the model's workers, which share one compiled module. */
import type { Remote } from 'comlink';
import wasmUrl from '../generated/model.bin?url';
import type { ModelApi } from './model.worker.ts';
import { fetchModule } from './modules.ts';
import { once } from './packed.ts';
import { RemoteWorker } from './remote.ts';

const compile = once(() => fetchModule(wasmUrl, 'The model'));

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
