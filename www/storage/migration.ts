/**
 * Converts what versions 0.1.0 and 0.2.0 stored into rows. Both used the object store `own` of the database that is
 * named after the site, and 0.2.0 also used localStorage.
 */
import { openDB } from 'idb';
import { openContent } from '../engine/files.ts';
import type { TypedTags } from '../pkg/model/tfc.js';
import type { Fragment } from '../route/fragment.ts';
import type { Lesson } from '../route/lesson.ts';
import { currentStudentKey } from '../workspace/classroom.ts';
import { WRITING } from '../workspace/drafts.ts';
import { editsIn } from '../workspace/edits.ts';
import { storedPart } from '../workspace/navigation.ts';
import { experimentFrom } from '../workspace/notebook.ts';
import type { CollectionInfo, HandIn, KeptExperiment, KeptLists, Kind, Row, Values } from '../workspace/tables.ts';

/** A collection of version 0.2.0, under the key `['entry', id]`. */
interface Entry {
  id: string;
  name: string;
  contents: CollectionInfo['fingerprints'];
  taggings: number;
  pictures: number;
  size: number;
  shown: number;
  state: Fragment;
  source?: string;
}

export interface Migrated {
  rows: Row[];
  files: [owner: string, revision: string, file: Blob][];
  /** Deletes the old copy. */
  clear(): Promise<void>;
}

const LOCAL_NAMES = ['lessons', 'writing', 'classes', 'class', 'class, earlier'];

/**
 * Ids are derived from the old keys, so two tabs that migrate at once write the same rows. The author is a time, so
 * that what a tab of the old version stores afterwards replaces them at the next start.
 */
function row<K extends Kind>(kind: K, owner: string, id: string, value: Values[K]): Row {
  return { owner, kind, id, value, version: 1, toggles: 0, author: String(Date.now()), isRemoved: false };
}

/** These ids sort before those of new rows. */
const idAt = (index: number) => String(index).padStart(8, '0');

function collectionRows({ id, contents, shown, state, source, ...rest }: Entry, copy: number, classOf?: string): Row[] {
  return [
    row('collection', id, '', {
      ...rest,
      copy,
      revision: contents[0],
      fingerprints: contents,
      project: source,
      classOf,
    }),
    row('lastView', id, '', { fragment: storedPart(state), time: shown }),
    ...editsIn(state).map((edit, index) => row('edit', id, idAt(index), { edit })),
  ];
}

/** Version 0.2.0 also split typed text before each hashtag. */
const withCommas = (typed: TypedTags): TypedTags => ({ ...typed, text: typed.text.replace(/(?<=[^,\s])\s+#/g, ', #') });

function notebookRow(owner: string, item: KeptExperiment | KeptLists | HandIn): Row {
  if ('tagged' in item) return row('handIn', owner, item.id, item);
  if ('lists' in item) return row('lists', owner, item.model.digest, { model: item.model, lists: item.lists });
  const experiment = experimentFrom(item.record, item.time);
  return row('experiment', owner, experiment.id, experiment);
}

function localRows(local: <T>(name: string) => T | undefined): Row[] {
  const writing = local<string>('writing');
  const current = Object.values(local<Record<string, HandIn>>('class') ?? {});
  return [
    ...Object.entries(local<Record<string, Lesson>>('lessons') ?? {}).flatMap(([id, { title, stops }]) => [
      row('lesson', id, '', { title }),
      ...stops.map((stop, order) => row('stop', id, idAt(order), { ...stop, order })),
    ]),
    ...(writing ? [row('preference', '', WRITING, writing)] : []),
    ...[...current, ...(local<HandIn[]>('class, earlier') ?? [])].map((work) => row('student', work.id, '', work)),
    ...current.map(({ id, data }) => row('preference', '', currentStudentKey(data), id)),
  ];
}

/** Version 0.1.0 kept one collection, under the keys `name`, `project` and `state`. Only its file knows its size. */
async function firstVersionEntry(name: string, file: ArrayBuffer, state: Fragment = {}): Promise<Entry> {
  const content = await openContent(new Blob([file])).catch(() => undefined);
  // A file that cannot be opened now is kept all the same, and says why when it is chosen.
  const { taggings = 1, pictures = 0 } = content?.report ?? {};
  const contents: Entry['contents'] = [content?.fingerprint ?? ''];
  return { id: idAt(0), name, contents, taggings, pictures, size: file.byteLength, shown: 1, state };
}

export async function readOldStore(site: string): Promise<Migrated> {
  const local = <T>(name: string): T | undefined =>
    JSON.parse(localStorage.getItem(`${site} ${name}`) ?? 'null') ?? undefined;
  // Aborting the upgrade leaves no empty database behind in a browser that never had one.
  const database = await openDB(site, undefined, {
    upgrade(_database, _from, _to, transaction) {
      transaction.done.catch(() => {});
      transaction.abort();
    },
  }).catch(() => undefined);
  const own = database?.transaction('own').store;
  const [keys = [], values = []] = await Promise.all([own?.getAllKeys(), own?.getAll()]);
  /** The values of one kind, each with the rest of its key. */
  const stored = <T>(kind: string) =>
    keys.flatMap((key, index) => {
      const [first, ...rest] = [key].flat() as string[];
      return first === kind ? [[rest, values[index] as T] as const] : [];
    });

  const entries = stored<Entry>('entry').map(([, entry]) => entry);
  const files = new Map(stored<ArrayBuffer>('project').map(([[id = idAt(0)], file]) => [id, file]));
  const [name, first] = [stored<string>('name')[0]?.[1], files.get(idAt(0))];
  if (name && first) entries.unshift(await firstVersionEntry(name, first, stored<Fragment>('state')[0]?.[1]));
  const classes = local<Record<string, string>>('classes') ?? {};
  const copyOf = (entry: Entry) => entries.filter(({ id, name }) => name === entry.name && id <= entry.id).length;
  return {
    rows: [
      ...entries.flatMap((entry) => collectionRows(entry, copyOf(entry), classes[entry.id])),
      ...stored<TypedTags>('typed').map(([[owner = '', ...box], typed]) =>
        row('typed', owner, `0${JSON.stringify(box)}`, withCommas(typed)),
      ),
      ...stored<KeptExperiment>('notebook').map(([[owner = ''], item]) => notebookRow(owner, item)),
      ...localRows(local),
    ],
    files: entries.map(({ id, contents }) => [id, contents[0], new Blob([files.get(id) ?? ''])]),
    async clear() {
      await database?.clear('own');
      for (const name of LOCAL_NAMES) localStorage.removeItem(`${site} ${name}`);
    },
  };
}
