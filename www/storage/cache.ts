/** Results that only save time. They go when their collection is forgotten, and a failure to keep them is harmless. */
import { isBuiltIn } from '../workspace/library.ts';
import { reading, under } from './database.ts';
import type { Store } from './store.ts';

export type Cache<T> = ReturnType<typeof cacheOf<T>>;

export function cacheOf<T>(store: Store, owner: string, kind: string) {
  const quietly = <R>(work: () => Promise<R>) => work().catch(() => undefined);
  return {
    all: async () =>
      ((await quietly(async () => reading(await store.database(), 'cache').getAll(under(owner, kind)))) ?? []) as T[],
    delete: (id: string) => quietly(async () => (await store.database()).delete('cache', [owner, kind, id])),
    put: (id: string, value: T) =>
      quietly(async () => {
        const transaction = (await store.database()).transaction(['rows', 'cache'], 'readwrite');
        const write = async () => {
          const collection = await transaction.objectStore('rows').get([owner, 'collection', '']);
          if (isBuiltIn(owner) || collection?.isRemoved === false)
            await transaction.objectStore('cache').put(value, [owner, kind, id]);
        };
        await Promise.all([write(), transaction.done]);
      }),
  };
}
