/** Moves the one collection that version 0.1.0 kept into the library. */

import { withReader } from '../engine/reader.ts';
import { attempt, messageOf, notify } from '../state/activity.ts';
import { entryOf } from '../state/entries.ts';
import type { Own } from '../state/own.ts';
import { readProject } from './project.ts';
import { lasting } from './state.ts';
import { readOld, replaceOld } from './store.ts';

/** If it fails, the old keys stay for the next visit. */
export async function migrate(): Promise<Own | undefined> {
  const [name, file, state = {}] = await readOld().catch((): [] => []);
  if (!name || !file) return undefined;
  try {
    const own = await withReader((reader) => readProject(reader, name, new Blob([file])));
    await replaceOld({ entry: { ...entryOf(own, lasting(state)), size: file.byteLength }, file });
    return own;
  } catch (error) {
    const text = `${name}, which this browser keeps, could not be opened. ${messageOf(error)}`;
    notify({
      kind: 'info',
      text,
      cause: error,
      action: { label: 'Forget it', run: () => attempt(replaceOld), isFinal: true },
    });
    return undefined;
  }
}
