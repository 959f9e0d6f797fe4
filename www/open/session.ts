/** What happens once files are chosen. The collection on screen changes only when they have been read. */
import { signal } from '@preact/signals';
import { plural } from '../components/format.ts';
import { asEdits, sheetOf } from '../library/typed.ts';
import type { ReadOptions } from '../pkg/reader/tfc.js';
import { attempt, notify, progress } from '../state/activity.ts';
import { shownOwn } from '../state/collection.ts';
import type { Own } from '../state/own.ts';
import { field, update } from '../state/url.ts';
import { adoptChange, adoptNew } from './adopt.ts';
import type { Chosen } from './chosen.ts';
import type { Asking } from './Questions.tsx';
import { type Read, type Request, read } from './read.ts';

/** The reader's question, and what to do with its answer. */
export const asked = signal<Asking | undefined>(undefined);
export const isReportOpen = signal(false);
export const running = signal<AbortController | undefined>(undefined);
/** Pictures that were opened alone, and the collection before them, which they may have been meant for. */
export const strays = signal<{ id: string; chosen: Chosen; before: Own } | undefined>(undefined);

const warningsOf = ({ report }: Own) =>
  [...report.fileNotes, ...report.matchNotes].filter((note) => note.warning).length;

/** Whether an addition brought another picture under a file name that was taken. */
function hasNewNamesake(before: Own, after: Own): boolean {
  const repeats = ({ pictured }: Own) =>
    pictured.length - new Set(pictured.map(({ path }) => path.split('/').pop())).size;
  return repeats(after) > repeats(before);
}

function announce(own: Own, before?: Own, undo?: () => Promise<void>): void {
  const { id, name, report } = own;
  const typed = asEdits(sheetOf(id).value, own).length;
  const warnings = warningsOf(own);
  const size = new Intl.ListFormat('en-GB').format(
    [
      report.taggings > 0 ? plural(report.taggings, 'tagging') : [],
      typed > 0 ? plural(typed, 'typed tag') : [],
      report.pictures > 0 ? plural(report.pictures, 'picture') : [],
      report.features ? `the features of ${plural(report.features, 'image')}` : [],
    ].flat(),
  );
  const text = `${undo ? `${name} now has` : 'Read'} ${size}${warnings > 0 ? `, with ${plural(warnings, 'warning')}` : ''}.`;
  const run = () => {
    isReportOpen.value = true;
  };
  const clash = before && hasNewNamesake(before, own) ? ' Different pictures with one name are all kept.' : '';
  notify({ kind: 'info', text: text + clash, key: 'read', about: id, action: { label: 'See the report', run }, undo });
}

async function adopt(reading: Read, { chosen, base, revision }: Request): Promise<void> {
  const [next, ...later] = revision?.later ?? [];
  if (revision && next) return openFiles(next.chosen, reading.own, next.options, { ...revision, later });
  const changed = revision?.of ?? base;
  const before = shownOwn.value;
  const isSame = base?.content === reading.own.content && warningsOf(base) >= warningsOf(reading.own);
  // The last addition keeps its Undo.
  if (isSame && !revision && !reading.saved && chosen.files.length > 0)
    return notify({ kind: 'info', text: `${base.name} has all of that already.`, about: base.id });
  const undo = changed ? await adoptChange(changed, reading) : void (await adoptNew(reading));
  const own = shownOwn.value;
  if (!own) return;
  announce(own, changed, undo);
  if (!changed && before && before.id !== own.id && own.report.taggings === 0)
    strays.value = { id: own.id, chosen, before };
  // The tags have come, and no one had begun to type.
  if (changed?.report.taggings === 0 && own.report.taggings > 0 && field('tagger') === '')
    update({ tagger: undefined });
}

/** A later call abandons an earlier one. */
export function openFiles(
  chosen: Chosen,
  base?: Own,
  options: ReadOptions = {},
  revision?: Request['revision'],
): Promise<void> {
  running.value?.abort();
  const controller = new AbortController();
  running.value = controller;
  asked.value = undefined;
  progress.value = { label: 'Reading the files', done: 0, total: 0 };
  const finish = () => {
    if (running.value === controller) [running.value, progress.value] = [undefined, undefined];
  };
  return attempt(async () => {
    try {
      const request = { chosen, base, options, revision };
      const reading = await read(request, controller.signal).finally(finish);
      if (controller.signal.aborted) return;
      if ('question' in reading) asked.value = { question: reading.question, reply: (more) => answer(request, more) };
      else await adopt(reading, request);
    } catch (error) {
      finish();
      if (!controller.signal.aborted) throw error;
    }
  });
}

/** Features alone add to the open collection. So do loose tables and pictures, while people are tagging. */
export function openOrAdd(chosen: Chosen): Promise<void> {
  const isLoose = (path: string, index: number) =>
    /\.(csv|tsv|txt|xlsx|npz)$/i.test(path) || (!path.includes('/') && chosen.files[index]?.type.startsWith('image/'));
  const areFeatures = chosen.paths.every((path) =>
    /^(\w+[_-])?(features|embeddings)(?![a-z]).*\.csv$|\.npz$/i.test(path),
  );
  const own = field('tagger') !== undefined || areFeatures ? shownOwn.value : undefined;
  return own && chosen.paths.every(isLoose) ? addFiles(chosen, own) : openFiles(chosen);
}

function answer({ chosen, base, options, revision }: Request, more: ReadOptions): void {
  const choices = [...(options.choices ?? []), ...(more.choices ?? [])];
  void openFiles(chosen, base, { ...options, ...more, choices }, revision);
}

export async function addFiles(chosen: Chosen, own: Own, noFolderClasses = own.report.folderClasses === false) {
  const { paths, files } = chosen;
  if (paths.length < 2 || !paths.every((path) => path.endsWith('.tfc')))
    return openFiles(chosen, own, { noFolderClasses });
  // The reader takes one project file at a time.
  let base: Own | undefined = own;
  for (const [index, name] of paths.entries()) {
    const earlier: Own = base;
    await openFiles({ name, paths: [name], files: files.slice(index, index + 1) }, earlier);
    base = shownOwn.value;
    if (base?.id !== own.id || base === earlier) return;
  }
}
