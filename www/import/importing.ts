/** What happens once files are chosen. The collection on screen changes only when they have been read. */

import { signal } from '@preact/signals';
import { type Content, type FileOutcome, kindsOf, readFiles, type Task } from '../engine/files.ts';
import type { ReadOptions, TableQuestion } from '../pkg/reader/tfc.js';
import { attempt, progress } from '../state/activity.ts';
import { dropUnknownSelections } from '../state/editing.ts';
import { collections, page, tab } from '../state/page.ts';
import { SIMULATED } from '../state/scene.ts';
import { lastShown } from '../workspace/library.ts';
import { switchTo } from '../workspace/navigation.ts';
import { changedRows, type Tables } from '../workspace/tables.ts';
import { announceAdded, announceOpened, announceSteps } from './announce.ts';
import type { Chosen } from './chosen.ts';
import { addFiles, forget, openCollection } from './collections.ts';
import type { Asking } from './Questions.tsx';
import { areSteps, readStep, type StepKind, withBuiltIn } from './steps.ts';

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
      const stop = await work(options, { signal, onProgress });
      if (stop && !signal.aborted) asked.value = { question: stop.question, reply };
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      if (reading.value === controller) [reading.value, progress.value] = [undefined, undefined];
    }
  });
}

/** For each collection, the files that brought each table to this tab, so that Change need not ask for them again. */
const filesRead = new Map<string, Map<string, Chosen>>();

function rememberFiles(id: string, chosen: Chosen, after: Content, before?: Content): void {
  const tableNames = ({ report }: Content) => [...report.tables.map(({ file }) => file), ...(report.leftOut ?? [])];
  const known = new Set(before && tableNames(before));
  const added = tableNames(after).filter((name) => !known.has(name));
  filesRead.set(id, new Map([...added.map((name) => [name, chosen] as const), ...(filesRead.get(id) ?? [])]));
}

export const filesWith = (id: string, table: string): Chosen | undefined => filesRead.get(id)?.get(table);

/** Switches on the steps that the files hold, if they hold nothing else. Returns the function that undoes that. */
function selectSteps(id: string, files: FileOutcome[]): (() => void) | undefined {
  const steps = files.flatMap(({ step }) => (step && !page.isHidden(step) ? step : []));
  if (steps.length === 0 || steps.length < files.length) return undefined;
  const apply = (parameters: Record<string, string | undefined>) => {
    if (page.collection?.id === id) page.update({ parameters });
  };
  const earlier = Object.fromEntries(steps.map((step) => [step, page.parameter(step)]));
  apply(Object.fromEntries(steps.map((step) => [step, 'own'])));
  return () => apply(earlier);
}

export function addTo(id: string, chosen: Chosen, options?: ReadOptions, afterwards?: () => Promise<unknown>) {
  return run(async (options, task) => {
    const added = await addFiles(tab, id, chosen, options, task);
    if ('question' in added) return added;
    rememberFiles(id, chosen, added.after, added.before);
    await afterwards?.();
    // The tags have come, and nobody had begun to type.
    if (added.before.report.taggings === 0 && added.after.report.taggings > 0 && page.route.tagger === '')
      page.update({ tagger: undefined }, 'replace');
    announceAdded(id, added, selectSteps(id, added.files));
    await dropUnknownSelections(page);
    return undefined;
  }, options);
}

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
    if (page.collection && areSteps(read.files)) return void addStep(chosen);
    // The files may be meant for the open collection, or be a later state of one with the same name.
    const candidates = collections.value.filter(({ id, name }) => id === page.collection?.id || name === chosen.name);
    const target = lastShown(tab.workspace.peek(), candidates);
    const { id, isNew, isShown } = await openCollection(tab, chosen.name, read);
    const { tables } = tab.workspace.peek();
    rememberFiles(id, chosen, read.content);
    const offer =
      target && isNew && isShown ? { target, run: () => moveTo(target.id, id, chosen, options, tables) } : undefined;
    announceOpened(id, read, { isNew, isShown, offer });
    await dropUnknownSelections(page);
    return undefined;
  });
}

/** Adds a table of topics or neighbours, and switches it on. A built-in collection cannot change, so it is copied. */
export function addStep(chosen: Chosen, kind?: StepKind): Promise<void> {
  const base = page.collection;
  if (!base) return open(chosen);
  return run(async (options, task) => {
    const found = await readStep(chosen, kind, options, task);
    if (!found) return void open(chosen);
    if ('question' in found) return found;
    if (base.content) return void addTo(base.id, found.chosen, options);
    const read = await readFiles(await withBuiltIn(base, found.chosen), options, undefined, task);
    if ('question' in read) return read;
    task.signal.throwIfAborted();
    const { id } = await openCollection(tab, `The ${base.name} with your own steps ${SIMULATED}`, read);
    announceSteps(id, found.files, selectSteps(id, found.files));
    return undefined;
  });
}

/**
 * Opens files as a collection. Features or steps alone add to the open collection instead, and so do loose tables and
 * pictures while people are tagging it.
 */
export function openOrAdd(chosen: Chosen): Promise<void> {
  return attempt(async () => {
    const own = page.collection?.content && page.collection.id;
    const isLoose = chosen.paths.every((path) => !path.includes('/'));
    const kinds = own || isLoose ? await kindsOf(chosen.paths) : ['other'];
    const isForTagging =
      page.route.tagger !== undefined && isLoose && !kinds.includes('archive') && !kinds.includes('project');
    if (kinds.every((kind) => kind === 'step')) await addStep(chosen);
    else if (own && (isForTagging || kinds.every((kind) => kind === 'features'))) await addTo(own, chosen);
    else await open(chosen);
  });
}
