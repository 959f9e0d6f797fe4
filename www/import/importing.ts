/** What happens once files are chosen. The collection on screen changes only when they have been read. */
import { signal } from '@preact/signals';
import { kindsOf, readFiles } from '../engine/files.ts';
import type { ReadOptions, TableQuestion } from '../pkg/reader/tfc.js';
import { attempt, progress } from '../state/activity.ts';
import { dropUnknownSelections } from '../state/editing.ts';
import { collections, page, tab } from '../state/page.ts';
import { lastShown } from '../workspace/library.ts';
import { switchTo } from '../workspace/navigation.ts';
import { changedRows, type Tables } from '../workspace/tables.ts';
import { announceAdded, announceOpened } from './announce.ts';
import type { Chosen } from './chosen.ts';
import { addFiles, forget, openCollection, type Task } from './collections.ts';
import type { Asking } from './Questions.tsx';

/** The reader's question, and what to do with its answer. */
export const asked = signal<Asking | undefined>(undefined);
/** While it is set, files that are dropped on the page go to it, and open no collection. */
export const filesTaker = signal<((files: File[]) => void) | undefined>(undefined);
export const reading = signal<AbortController | undefined>(undefined);

type Work = (options: ReadOptions, task: Task) => Promise<{ question: TableQuestion } | undefined>;

/** Runs the reader, and runs it again with each answer to its questions. A later call abandons an earlier one. */
function run(work: Work, options: ReadOptions = {}): Promise<void> {
  reading.value?.abort();
  const controller = new AbortController();
  const { signal } = controller;
  [reading.value, asked.value] = [controller, undefined];
  progress.value = { label: 'Reading the files', done: 0, total: 0 };
  const onProgress = (done: number, total: number) => {
    if (reading.value === controller) progress.value = { label: 'Describing pictures', done, total };
  };
  const reply = (more: ReadOptions) =>
    void run(work, { ...options, ...more, choices: [...(options.choices ?? []), ...(more.choices ?? [])] });
  return attempt(async () => {
    try {
      const stop = await work({ ...options, askDoubts: true }, { signal, onProgress });
      if (stop && !signal.aborted) asked.value = { question: stop.question, reply };
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      if (reading.value === controller) [reading.value, progress.value] = [undefined, undefined];
    }
  });
}

/** The files of each collection that this tab has read, so that Change need not ask for them again. */
const filesRead = new Map<string, Chosen[]>();
const rememberFiles = (id: string, chosen: Chosen) => filesRead.set(id, [chosen, ...(filesRead.get(id) ?? [])]);
const tablesIn = new WeakMap<Chosen, string[]>();

export const filesWith = (id: string, table: string): Chosen | undefined =>
  filesRead.get(id)?.findLast((chosen) => tablesIn.get(chosen)?.includes(table));

export function addTo(id: string, chosen: Chosen, options?: ReadOptions, afterwards?: () => Promise<unknown>) {
  return run(async (options, task) => {
    const added = await addFiles(tab, id, chosen, options, task);
    if ('question' in added) return added;
    rememberFiles(id, chosen);
    if (!tablesIn.has(chosen))
      tablesIn.set(
        chosen,
        tableNames(added.after).filter((name) => !tableNames(added.before).includes(name)),
      );
    await afterwards?.();
    // The tags have come, and nobody had begun to type.
    if (added.before.report.taggings === 0 && added.after.report.taggings > 0 && page.route.tagger === '')
      page.update({ tagger: undefined }, 'replace');
    announceAdded(id, added);
    await dropUnknownSelections(page);
    return undefined;
  }, options);
}

const tableNames = ({ report }: { report: { tables: { file: string }[]; leftOut?: string[] } }) => [
  ...report.tables.map(({ file }) => file),
  ...(report.leftOut ?? []),
];

/** Adds the files to the collection that they were meant for, and drops the new one unless someone has worked on it. */
function moveTo(target: string, stray: string, chosen: Chosen, options: ReadOptions, asOpened: Tables): Promise<void> {
  return addTo(target, chosen, options, async () => {
    tab.dispatch((workspace) => switchTo(workspace, target), 'push');
    const work = changedRows(asOpened, tab.workspace.peek().tables).filter(
      ({ owner, kind }) => owner === stray && kind !== 'lastView',
    );
    if (work.length === 0) await forget(tab, stray);
  });
}

function open(chosen: Chosen): Promise<void> {
  return run(async (options, task) => {
    const read = await readFiles(chosen, options, undefined, task);
    if ('question' in read) return read;
    task.signal.throwIfAborted();
    // The files may be meant for the open collection, or be a later state of one with the same name.
    const candidates = collections.value.filter(({ id, name }) => id === page.collection?.id || name === chosen.name);
    const target = lastShown(tab.workspace.peek(), candidates);
    const { id, isNew, isShown } = await openCollection(tab, chosen.name, read);
    const { tables } = tab.workspace.peek();
    rememberFiles(id, chosen);
    tablesIn.set(chosen, tableNames(read.content));
    const offer =
      target && isNew && isShown ? { target, run: () => moveTo(target.id, id, chosen, options, tables) } : undefined;
    announceOpened(id, read, { isNew, isShown, offer });
    await dropUnknownSelections(page);
    return undefined;
  });
}

/**
 * Opens files as a collection. Features alone add to the open collection instead, and so do loose tables and pictures
 * while people are tagging it.
 */
export function openOrAdd(chosen: Chosen): Promise<void> {
  const own = page.collection?.content && page.collection.id;
  if (!own) return open(chosen);
  return attempt(async () => {
    const kinds = await kindsOf(chosen.paths);
    const isLoose =
      chosen.paths.every((path) => !path.includes('/')) && !kinds.includes('archive') && !kinds.includes('project');
    const isTagging = page.route.tagger !== undefined;
    await (kinds.every((kind) => kind === 'features') || (isTagging && isLoose) ? addTo(own, chosen) : open(chosen));
  });
}
