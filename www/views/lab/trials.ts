/** Keeps the lab's latest trials across a reload, and gives each new session those and the outside models' lists. */
import type { LabKeeper } from '../engine/jobs.ts';
import type { ModelWorker } from '../engine/workers.ts';
import build from '../generated/model.packed?url';
import { dataKey } from '../state/collection.ts';
import { entryWith, isKept } from '../state/entries.ts';
import { readAll, transact } from './database.ts';
import { listsIn, notebookOf } from './notebook.ts';

/** For each collection. A session would hold no more. */
const MOST_BYTES = 48 * 2 ** 20;

interface Trial {
  key: string;
  result: Uint8Array;
  /** Another build may encode a result otherwise, or find another. */
  build: string;
  time: number;
}

/** The lists of a report that is being checked, by digest. */
export const borrowedLists = new Map<string, string>();

/** Each session's collection, and the digests of the lists that it has. */
const primed = new WeakMap<ModelWorker, { collection: string; digests: Set<string> }>();

async function latestTrials(collection: string): Promise<Trial[]> {
  const all = (await readAll<Trial>('trial', collection)).sort((a, b) => b.time - a.time);
  let bytes = 0;
  const kept = new Set(
    all.filter((trial) => {
      bytes += trial.build === build ? trial.result.length : 0;
      return trial.build === build && bytes <= MOST_BYTES;
    }),
  );
  await transact('readwrite', async (store) => {
    for (const trial of all) if (!kept.has(trial)) store.delete(['trial', collection, trial.key]);
  });
  return [...kept];
}

export const trialKeeper: LabKeeper = {
  async prime(session) {
    const known = primed.get(session);
    const { collection, digests } = known ?? { collection: dataKey.peek(), digests: new Set<string>() };
    primed.set(session, { collection, digests });
    if (!known) {
      const trials = await latestTrials(collection).catch(() => []);
      await session.call((api) => api.restoreTrials(trials));
    }
    const kept = listsIn(notebookOf(collection)).map(({ id, lists }): [string, string] => [id, lists]);
    for (const [digest, lists] of [...kept, ...borrowedLists].filter(([digest]) => !digests.has(digest))) {
      digests.add(digest);
      // A study that needs damaged lists says that it lacks them.
      await session.call((api) => api.addLists(lists)).catch(() => {});
    }
  },

  keepTrial(session, key, result) {
    const collection = primed.get(session)?.collection ?? '';
    const isStored = collection === 'sample' || collection === 'toy' || (entryWith(collection) && isKept(collection));
    if (!isStored) return;
    const trial: Trial = { key, result, build, time: Date.now() };
    transact('readwrite', async (store) => store.put(trial, ['trial', collection, key])).catch(
      () => 'It is run again after a reload.',
    );
  },
};
