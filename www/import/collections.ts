/** Puts what the reader has read into the library: as a new collection, or as more of an existing one. */
import { type Content, type FileOutcome, type Reading, readFiles, type Task } from '../engine/files.ts';
import type { ReadOptions, SavedState, TableQuestion } from '../pkg/reader/tfc.js';
import { type Fragment, filter, only, settingsOf } from '../route/fragment.ts';
import { catalogue } from '../state/scene.ts';
import type { Tab } from '../state/tab.ts';
import { appliedEdits } from '../workspace/edits.ts';
import {
  COURSE,
  hasTags,
  idFor,
  keepAgain,
  lastShown,
  library,
  listedWith,
  type Origin,
  setContent,
} from '../workspace/library.ts';
import { lastViewOf, storedPart, supply, switchTo, update } from '../workspace/navigation.ts';
import { addSavedWork, savedView } from '../workspace/project.ts';
import { rowAt } from '../workspace/tables.ts';
import { typedTags } from '../workspace/typed.ts';
import { newId, put, type Reducer, remove, shownFragment, type Workspace } from '../workspace/workspace.ts';
import type { Chosen } from './chosen.ts';

export type Read = Exclude<Reading, { question: TableQuestion }>;

export interface Added {
  before: Content;
  after: Content;
  files: FileOutcome[];
  /** It is absent if the collection had everything already. */
  undo?(): void;
}

const withSavedWork = (tab: Tab, workspace: Workspace, id: string, { content, saved }: Omit<Read, 'files'>) =>
  saved.reduce((next, one) => addSavedWork(next, tab.opened(id, content), one), workspace);

/** Adds files to a collection. If another tab adds some meanwhile, these are read again on top of those. */
export async function addFiles(
  tab: Tab,
  id: string,
  chosen: Chosen,
  options: ReadOptions,
  task: Task,
): Promise<Added | { question: TableQuestion }> {
  for (;;) {
    const { content: before, name } = await tab.load(id);
    if (!before) throw new Error('Files can only be added to a collection of your own.');
    const read = await readFiles(chosen, options, before.file, task);
    if ('question' in read) return read;
    task.signal.throwIfAborted();
    const { content: after, files } = read;
    const workspace = tab.workspace.peek();
    const earlier = rowAt(workspace.tables, 'collection', id)?.value;
    if (earlier?.revision !== before.revision) continue;
    const hasNewWork = withSavedWork(tab, workspace, id, read).tables !== workspace.tables;
    const isSame =
      after.revision === before.revision || (files.length > 0 && files.every(({ status }) => status === 'known'));
    if (isSame && !hasNewWork) return { before, after: before, files };
    const undo = await tab.commit(id, after, (now) =>
      withSavedWork(tab, setContent(now, id, { name }, after), id, read),
    );
    if (!undo) continue;
    const restore = () => {
      // The fingerprint is compared, because adding a file that is not used changes the revision but loses nothing.
      if (listedWith(tab.workspace.peek(), id)?.fingerprints[0] !== after.fingerprint)
        throw new Error(`That can no longer be undone, because ${name} has changed since.`);
      tab.store.holdFile(id, before.revision, before.file);
      tab.dispatch((now) => put(undo(now), 'collection', id, '', earlier));
    };
    return { before, after, files, undo: restore };
  }
}

/** Whether a collection still has exactly the settings, edits and typed tags of a project file. */
function isAsSaved(tab: Tab, id: string, content: Content, saved: SavedState): boolean {
  const [workspace, collection] = [tab.workspace.peek(), tab.opened(id, content)];
  const summary = (view: Fragment, ...lists: unknown[][]) =>
    JSON.stringify(
      [Object.entries(settingsOf(view)), ...lists].map((list) =>
        list.map((item) => JSON.stringify(Object.values(item as object).sort())).sort(),
      ),
    );
  return (
    summary(savedView(saved), saved.edits, saved.typed) ===
    summary(
      lastViewOf(workspace, id),
      appliedEdits(workspace, collection),
      typedTags(workspace.tables.typed, collection),
    )
  );
}

/** The collection that was opened from the same files before, even if more has been added to it since. */
function earlierCopy(tab: Tab, { name, project }: Origin, { content, saved: [saved] }: Omit<Read, 'files'>) {
  const workspace = tab.workspace.peek();
  const copies = library(workspace).filter((listed) => {
    if (listed.name !== name || listed.project !== project || !listed.fingerprints.includes(content.fingerprint))
      return false;
    // The fingerprint does not tell apart files that have no images, or that have different steps.
    if (content.report.images === 0 || content.hasOwnSteps) return listed.revision === content.revision;
    const isUnchanged = () =>
      listed.fingerprints[0] === content.fingerprint && isAsSaved(tab, listed.id, content, saved as SavedState);
    return !saved || project !== undefined || isUnchanged();
  });
  return lastShown(workspace, copies);
}

export interface Kept {
  id: string;
  isNew: boolean;
}

/** Stores a collection, unless the library has it already. A new one starts with `view`. */
export async function keep(tab: Tab, origin: Origin, read: Omit<Read, 'files'>, view: Fragment): Promise<Kept> {
  const { content } = read;
  const earlier = earlierCopy(tab, origin, read);
  if (earlier && (await tab.fileOf(earlier.id).catch(() => undefined))) {
    tab.dispatch((workspace) => withSavedWork(tab, keepAgain(workspace, earlier.id), earlier.id, read));
    return { id: earlier.id, isNew: false };
  }
  const id = earlier?.id ?? newId({ ...tab.workspace.peek(), time: Date.now() }, 'collection');
  await tab.commit(id, content, (workspace) => {
    const filled = withSavedWork(tab, setContent(workspace, id, origin, content), id, read);
    return earlier ? filled : put(filled, 'lastView', id, '', { fragment: storedPart(view), time: 0 });
  });
  return { id, isNew: !earlier };
}

/** Shows a collection whose content is at hand, so that it need not be loaded again. */
export function show(
  tab: Tab,
  id: string,
  content: Content,
  reducer: Reducer,
  step: 'push' | 'replace' = 'push',
): void {
  const isCurrent = listedWith(tab.workspace.peek(), id)?.revision === content.revision;
  tab.dispatch((workspace) => reducer(isCurrent ? { ...workspace, loaded: tab.opened(id, content) } : workspace), step);
}

/** The part of the reader's view that a new collection starts with. Cleaning, the descriptor and own steps suit only their own data. */
function carriedView({ fragment }: Workspace): Fragment {
  const groupOf = (name: string) => catalogue.peek().parameters.find((parameter) => parameter.name === name)?.group;
  const isGeneral = (name: string) =>
    !['cleaning', 'pictures'].includes(groupOf(name) ?? '') && !(groupOf(name) && fragment[name] === 'own');
  return fragment.data === 'toy' ? {} : filter(only(fragment, 'view', 'parameter'), isGeneral);
}

/** Keeps files as a collection and shows it. A link that is waiting for other data goes on waiting. */
export async function openCollection(tab: Tab, name: string, read: Read): Promise<Kept & { isShown: boolean }> {
  const before = tab.workspace.peek();
  const link = idFor(before) === undefined && shownFragment(before).data !== COURSE ? shownFragment(before) : undefined;
  const saved = read.saved[0] && savedView(read.saved[0]);
  const kept = await keep(tab, { name }, read, saved ?? (link ? {} : carriedView(before)));
  const { id } = kept;
  if (link?.content !== undefined && !listedWith(tab.workspace.peek(), id)?.fingerprints.includes(link.content))
    return { ...kept, isShown: false };
  show(tab, id, read.content, (workspace) =>
    link
      ? supply(workspace, id, settingsOf(lastViewOf(workspace, id)))
      : switchTo(workspace, id, only(saved ?? {}, 'tab')),
  );
  const isUntagged = !link && read.content.pictures.length > 0 && !hasTags(tab.workspace.peek(), id);
  // This is a step of its own, so that Back only closes the dialog.
  if (isUntagged) tab.dispatch((workspace) => update(workspace, { tagger: '' }), 'push');
  return { ...kept, isShown: true };
}

/** Deletes a collection from the browser. Returns the function that undoes that. */
export async function forget(tab: Tab, id: string): Promise<() => void> {
  // Undo needs the file, which the store is about to delete.
  await tab.fileOf(id).catch(() => undefined);
  const before = tab.workspace.peek();
  const isShown = idFor(before, before.fragment) === id;
  tab.dispatch((workspace) => remove(isShown ? switchTo(workspace, 'sample') : workspace, 'collection', id), 'push');
  return () => tab.dispatch((workspace) => switchTo(keepAgain(workspace, id), id), 'push');
}
