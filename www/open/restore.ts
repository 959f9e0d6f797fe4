/** Keeps one's own collection in IndexedDB, so that it survives a reload. */
import { effect } from '@preact/signals';
import { createStore, delMany, getMany, set, setMany } from 'idb-keyval';
import { messageOf, notify } from '../state/activity.ts';
import { collection, kept, ownCollection, ownKey, stateOf } from '../state/collection.ts';
import { leftAt } from '../state/places.ts';
import { type Fragment, fragment, go } from '../state/url.ts';
import { projectFile } from './project.ts';
import { type Own, readProject } from './read.ts';
import { withReader } from './workers.ts';

/** Copies of the site under other paths of one host keep their collections apart. */
const store = createStore(`tfc ${new URL('.', location.href).pathname}`, 'own');
/** The collection is written once, as a project file. Its parameters and edits change often, so they stand apart. */
const KEYS = ['name', 'project', 'state'];

export { kept };

/** Being async, this turns the error that a denied store throws at once into a rejection. */
const erase = async () => delMany(KEYS, store);

function reportUnkept(error: unknown): void {
  kept.value = undefined;
  const isFull = error instanceof DOMException && error.name === 'QuotaExceededError';
  const cause = isFull ? 'This browser’s storage is full' : `This browser did not allow storage (${messageOf(error)})`;
  notify({
    kind: 'info',
    text: `${cause}, so your collection will not survive a reload. It is still open: use Save project.`,
  });
}

export async function keep(own: Own): Promise<void> {
  try {
    // First, so that a failure can't leave an older collection to come back in this one's place.
    kept.value = undefined;
    await erase();
    const file = await projectFile(own, { settings: [], edits: [], view: [] });
    if (ownCollection.value !== own) return;
    // Safari's private windows store buffers but not blobs.
    const values = [own.name, await file.arrayBuffer(), stateOf(ownKey(own.name))];
    await setMany(
      KEYS.map((key, index) => [key, values[index]]),
      store,
    );
    kept.value = own;
  } catch (error) {
    reportUnkept(error);
  }
}

effect(() => {
  if (kept.value && kept.value === collection.value) set('state', fragment.value, store).catch(reportUnkept);
});

export async function forgetKept(): Promise<void> {
  const wasKept = kept.value !== undefined;
  kept.value = undefined;
  await erase().catch((error) => {
    if (wasKept) throw error;
  });
}

/** Brings back the collection that was open before a reload. */
export async function restoreCollection(): Promise<void> {
  const stored = await (async () => getMany(KEYS, store))().catch(() => []);
  const [name, file, state] = stored as [string?, ArrayBuffer?, Fragment?];
  if (!name || !file) return;
  try {
    const { own } = await withReader((reader) => readProject(reader, name, new Blob([file])));
    if (ownCollection.value) return;
    ownCollection.value = own;
    if (state) leftAt.set(ownKey(name), state);
    if (Object.keys(fragment.value).length === 0) go({ ...state, data: ownKey(name) }, 'replace');
    kept.value = own;
  } catch (error) {
    const text = `The collection kept in this browser could not be opened. ${messageOf(error)}`;
    notify({ kind: 'info', text, action: { label: 'Forget it', run: () => void forgetKept() } });
  }
}
