/** Starts a worker whose calls settle even if it dies or is ended. */
import { type Remote, wrap } from 'comlink';

class WorkerLost extends Error {}

/** A worker holds this lock for life, so being granted it means that the worker is gone. */
export interface LockHolder {
  holdLock(name: string): Promise<void>;
}

export class RemoteWorker<Api extends LockHolder> {
  private readonly api: Remote<Api>;
  private readonly pending = new Set<(error: Error) => void>();
  lost: WorkerLost | undefined;

  constructor(private readonly worker: Worker) {
    this.api = wrap<Api>(worker);
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      this.end(event.message || 'it could not be started');
    });
    // A worker that the browser kills fires no event. Locks exist only on secure origins.
    const lock = `tfc-worker-${crypto.getRandomValues(new Uint32Array(2)).join('-')}`;
    if (isSecureContext) {
      (this.api as Remote<LockHolder>)
        .holdLock(lock)
        .then(() => navigator.locks.request(lock, () => this.end('the browser ended it')))
        .catch(() => 'Storage is denied, and locks with it. Errors are still noticed.');
    }
  }

  call<T>(use: (api: Remote<Api>) => Promise<T>): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      if (this.lost) return reject(this.lost);
      this.pending.add(reject);
      use(this.api)
        .then(resolve, reject)
        .finally(() => this.pending.delete(reject));
    });
  }

  end(reason = 'it was no longer needed'): void {
    this.lost ??= new WorkerLost(reason);
    this.worker.terminate();
    for (const reject of this.pending) reject(this.lost);
    this.pending.clear();
  }
}

/** The worker's side of {@link LockHolder}. */
export function holdLock(name: string): Promise<void> {
  return new Promise((held, denied) => {
    navigator.locks.request(name, () => new Promise(() => held())).catch(denied);
  });
}
