/** Keeps the lab's latest trials across a reload, and gives each new session those and the outside models' lists. */
import type { LabKeeper } from '../../engine/jobs.ts';
import type { ModelWorker } from '../../engine/workers.ts';
import build from '../../generated/model.bin?url';
import { page, tab } from '../../state/page.ts';
import { type Cache, cacheOf } from '../../storage/cache.ts';
import { outsideModels } from './kept.ts';

/** The limit for each collection. A session would hold no more. */
const MOST_BYTES = 48 * 2 ** 20;

interface Trial {
  key: string;
  result: Uint8Array;
  /** Another build may encode a result differently, or find another. */
  build: string;
  time: number;
}

/** The lists of a report that is being checked, by digest. */
export const borrowedLists = new Map<string, string>();

/** Each session's stored trials, and the digests of the lists that it has. */
const primed = new WeakMap<ModelWorker, { cache: Cache<Trial>; digests: Set<string> }>();

async function latestTrials(cache: Cache<Trial>): Promise<Trial[]> {
  let bytes = 0;
  return (await cache.all())
    .sort((a, b) => b.time - a.time)
    .filter((trial) => {
      bytes += trial.build === build ? trial.result.length : 0;
      const isKept = trial.build === build && bytes <= MOST_BYTES;
      if (!isKept) void cache.delete(trial.key);
      return isKept;
    });
}

export const trialKeeper: LabKeeper = {
  async prime(session) {
    const known = primed.get(session);
    const { cache, digests } = known ?? {
      cache: cacheOf<Trial>(tab.store, page.collection?.id ?? '', 'trial'),
      digests: new Set<string>(),
    };
    primed.set(session, { cache, digests });
    if (!known) {
      const trials = await latestTrials(cache);
      await session.call((api) => api.restoreTrials(trials));
    }
    const kept = outsideModels().map(({ id, lists }): [string, string] => [id, lists]);
    for (const [digest, lists] of [...kept, ...borrowedLists].filter(([digest]) => !digests.has(digest))) {
      digests.add(digest);
      // A study that needs damaged lists says that it lacks them.
      await session.call((api) => api.addLists(lists)).catch(() => {});
    }
  },

  keepTrial: (session, key, result) =>
    void primed.get(session)?.cache.put(key, { key, result, build, time: Date.now() }),
};
