/** What happens once files are chosen. The collection on screen changes only when they have been read. */
import { computed, signal } from '@preact/signals';
import { plural } from '../components/format.ts';
import type { ReadOptions, ReadReport, TableQuestion } from '../pkg/reader/tfc.js';
import { attempt, dismiss, type Notice, notify, progress } from '../state/activity.ts';
import { collection, ownCollection, showCollection } from '../state/collection.ts';
import { edits } from '../state/subject.ts';
import { fragment } from '../state/url.ts';
import type { Chosen } from './chosen.ts';
import { type Own, type Pictured, type Reading, type Request, read } from './read.ts';
import { keep } from './restore.ts';

/** The reader's question, and the request to repeat with its answer. */
export const asked = signal<{ question: TableQuestion; request: Request } | undefined>(undefined);
/** Pictures that have no tags yet, and so can't be modelled. */
export const untagged = signal<{ own: Own; pictured: Pictured[]; request: Request } | undefined>(undefined);
export const dialog = signal<'tagging' | 'report' | undefined>(undefined);
export const running = signal<AbortController | undefined>(undefined);

/** One's own collection, while it is the one on screen. */
export const shownOwn = computed(() =>
  collection.value === ownCollection.value ? (collection.value as Own | undefined) : undefined,
);

let announcement: Notice | undefined;

function announce({ taggings, pictures, fileNotes, matchNotes }: ReadReport): void {
  const warnings = [...fileNotes, ...matchNotes].filter((note) => note.warning);
  const summary = `Read ${plural(taggings, 'tagging')} and ${plural(pictures, 'picture')}`;
  const run = () => {
    dialog.value = 'report';
  };
  announcement = {
    kind: 'info',
    text: warnings.length > 0 ? `${summary}, with ${plural(warnings.length, 'warning')}.` : `${summary}.`,
    action: { label: 'See the report', run },
  };
  notify(announcement);
}

export function withdrawAnnouncement(): void {
  if (announcement) dismiss(announcement);
}

async function adopt(reading: Reading, request: Request): Promise<void> {
  if (reading.kind === 'question') {
    asked.value = { question: reading.question, request };
    return;
  }
  const { own } = reading;
  const { revision } = request;
  const [next, ...later] = revision?.later ?? [];
  if (revision && next) return openFiles(next.chosen, own, next.options, { ...revision, later });
  if (reading.kind === 'files' && own.report.taggings === 0) {
    untagged.value = { own, pictured: reading.pictured, request };
    dialog.value = 'tagging';
    return;
  }
  if (dialog.value === 'tagging') [dialog.value, untagged.value] = [undefined, undefined];
  withdrawAnnouncement();
  announce(own.report);
  if (reading.kind === 'project') {
    const { view, settings, edits: saved } = reading.project;
    await showCollection(own, Object.fromEntries([...view, ...settings]), saved);
  } else if (shownOwn.value && shownOwn.value === (revision?.of ?? request.base))
    await showCollection(own, fragment.value, edits.value);
  else await showCollection(own);
  await keep(own);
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
      if (!controller.signal.aborted) await adopt(reading, request);
    } catch (error) {
      finish();
      if (!controller.signal.aborted) throw error;
    }
  });
}

/** Tables chosen while pictures wait for their tags add to those pictures. */
export function openOrAdd(chosen: Chosen): Promise<void> {
  const areTables = chosen.paths.every((path) => /\.(csv|tsv|txt|xlsx)$/i.test(path));
  return openFiles(chosen, areTables && dialog.value === 'tagging' ? untagged.value?.own : undefined);
}

export function answer({ chosen, base, options, revision }: Request, more: ReadOptions): void {
  const choices = [...(options.choices ?? []), ...(more.choices ?? [])];
  void openFiles(chosen, base, { ...options, ...more, choices }, revision);
}

export const addFiles = (chosen: Chosen, own: Own, noFolderClasses = own.report.folderClasses === false) =>
  openFiles(chosen, own, { noFolderClasses });
