/** A collection's finished experiments, outside models and students' hand-ins. What the store refuses stays in memory. */
import { type Signal, signal } from '@preact/signals';
import type { OutsideModel } from '../pkg/model/tfc.js';
import type { Project, Student } from '../pkg/reader/tfc.js';
import { beginWork, notify } from '../state/activity.ts';
import { isKept } from '../state/entries.ts';
import { SITE } from '../state/places.ts';
import { readAll, transact } from './database.ts';

export interface KeptExperiment {
  /** Equal for records of one request on the same data. */
  id: string;
  /** As JSON. */
  record: string;
  title: string;
  /** The fingerprint of the data that it was run on. */
  data: string;
  /** The digests of its outside models. */
  digests: string[];
  time: number;
}

export interface KeptLists {
  /** The model's digest. */
  id: string;
  model: OutsideModel;
  /** As JSON. */
  lists: string;
}

export interface HandIn extends Student {
  /** The student's, so that handing in again replaces it. */
  id: string;
  time: number;
  /** The start of the fingerprint of the data that was tagged. */
  data: string;
}

export type Item = KeptExperiment | KeptLists | HandIn;
/** As a project file has them. */
export type SavedNotebook = Pick<Project, 'experiments' | 'rankings'>;

export const experimentsIn = (items: Item[] = []) =>
  items.filter((item) => 'record' in item).sort((a, b) => a.time - b.time);
export const handInsOf = (items: Item[] = []) =>
  items.filter((item) => 'tagged' in item).sort((a, b) => (a.id < b.id ? -1 : 1));
export const listsIn = (items: Item[] = []) => items.filter((item) => 'lists' in item);

const notebooks = new Map<string, { items: Signal<Item[] | undefined>; opened: Promise<void> }>();
/** The items that only this tab's memory holds. */
const unwritten = new WeakSet<Item>();
const otherTabs = new BroadcastChannel(`${SITE} notebook`);

const replacing = (items: Item[] = [], added: Item[], gone: Item[] = []) => [
  ...items.filter(({ id }) => ![...added, ...gone].some((other) => other.id === id)),
  ...added,
];

async function reread(key: string): Promise<void> {
  const found = await readAll<Item>('notebook', key).catch(() => []);
  const { items } = open(key);
  items.value = replacing(found, items.peek()?.filter((item) => unwritten.has(item)) ?? []);
}

function open(key: string) {
  const notebook = notebooks.get(key) ?? { items: signal<Item[]>(), opened: reread(key).finally(beginWork()) };
  notebooks.set(key, notebook);
  return notebook;
}

otherTabs.onmessage = ({ data: key }) => notebooks.has(key) && reread(key);

/** `key` is a collection's id, or the name of a built-in one. It is `undefined` until the store has been read. */
export const notebookOf = (key: string): Item[] | undefined => open(key).items.value;

export async function changeNotebook(key: string, added: Item[], gone: Item[] = []): Promise<void> {
  const { items, opened } = open(key);
  await opened;
  for (const item of added) unwritten.add(item);
  items.value = replacing(items.value, added, gone);
  if (!isKept(key)) return;
  try {
    await transact('readwrite', async (store) => {
      for (const { id } of gone) store.delete(['notebook', key, id]);
      for (const item of added) store.put(item, ['notebook', key, item.id]);
    });
    for (const item of added) unwritten.delete(item);
    otherTabs.postMessage(key);
  } catch {
    notify({ kind: 'info', text: 'This browser did not store that, so it will not survive a reload.' });
  }
}

/** For a collection that is stored again after it was only in memory. */
export const storeNotebook = (key: string) => changeNotebook(key, notebooks.get(key)?.items.peek() ?? []);

/** FNV-1a, which makes an id short enough for a link. */
const hashOf = (text: string) =>
  [...text]
    .reduce(
      (hash, letter) => BigInt.asUintN(64, (hash ^ BigInt(letter.charCodeAt(0))) * 0x100000001b3n),
      0xcbf29ce484222325n,
    )
    .toString(36);

/** The part of a stored request that names its outside models. Version 0.2.0 kept them in `rankings`. */
interface StoredRequest {
  experiment: { outside?: OutsideModel[] };
  rankings?: OutsideModel[];
}

export function experimentFrom(record: string, time = Date.now()): KeptExperiment {
  const parsed: { title: string; data: string; request: StoredRequest; edits: unknown } = JSON.parse(record);
  const { title, data, request, edits } = parsed;
  const digests = (request.rankings ?? request.experiment.outside ?? []).map(({ digest }) => digest);
  return { id: hashOf(JSON.stringify([data, request, edits])), record, title, data, digests, time };
}

export const listsFrom = (model: OutsideModel, lists: string): KeptLists => ({ id: model.digest, model, lists });

export async function savedNotebook(key: string): Promise<SavedNotebook> {
  await open(key).opened;
  const items = notebookOf(key);
  return {
    experiments: experimentsIn(items).map(({ record }) => record),
    rankings: listsIn(items).map(({ model, lists }) => [JSON.stringify(model), lists]),
  };
}

export function itemsIn({ experiments = [], rankings = [] }: SavedNotebook): Item[] {
  const start = Date.now() - experiments.length;
  return [
    ...experiments.map((record, place) => experimentFrom(record, start + place)),
    ...rankings.map(([model, lists]) => listsFrom(JSON.parse(model), lists)),
  ];
}
