/**
 * The log of the triplets that the reader has added or removed, of the marks that they have overruled, and of the tags
 * that they have moved between topics.
 *
 * One of the reader's own collections shows its whole log. The sample and the toy show exactly the edits in the URL, so
 * that a teacher's link gives everyone the same result, and the page offers any others that the log holds.
 */
import type { Edit } from '../pkg/model/tfc.js';
import { edits as codec } from '../route/codecs.ts';
import { change, type Fragment, read } from '../route/fragment.ts';
import { keyOfName, nameOfKey, renameImages } from './images.ts';
import { isBuiltIn, shownCollection } from './library.ts';
import { type LiveRow, liveRows } from './tables.ts';
import {
  append,
  type OpenCollection,
  putRows,
  removeRows,
  shownFragment,
  type Workspace,
  withShown,
} from './workspace.ts';

export const editsIn = (fragment: Fragment): Edit[] => read(fragment, 'edits') ?? [];
export const editKey = (edit: Edit): string => codec.format([edit]) as string;

/** Removes the last occurrence of each of `others`. The same edit can occur twice, with its opposite in between. */
function subtract<T>(items: T[], others: Edit[], editOf: (item: T) => Edit): T[] {
  const counts = new Map<string, number>();
  for (const key of others.map(editKey)) counts.set(key, (counts.get(key) ?? 0) + 1);
  const remains = (item: T) => {
    const key = editKey(editOf(item));
    counts.set(key, (counts.get(key) ?? 0) - 1);
    return (counts.get(key) as number) < 0;
  };
  return items.toReversed().filter(remains).reverse();
}

export const difference = (edits: Edit[], others: Edit[]): Edit[] => subtract(edits, others, (edit) => edit);
export const union = (first: Edit[], second: Edit[]): Edit[] => [...first, ...difference(second, first)];

type Logged = { row: LiveRow<'edit'>; edit: Edit };

/** The log, with each edit under its images' present names. */
const logOf = ({ tables }: Workspace, { id, content }: OpenCollection): Logged[] =>
  liveRows(tables.edit, id).map((row) => ({ row, edit: renameImages(row.value.edit, nameOfKey(content)) }));

export const appliedEdits = (workspace: Workspace, collection: OpenCollection): Edit[] =>
  logOf(workspace, collection).flatMap(({ row, edit }) => (row.value.isSetAside ? [] : edit));

export function logEdits(workspace: Workspace, { id, content }: OpenCollection, edits: Edit[], isSetAside = false) {
  const keyOf = keyOfName(content);
  return append(
    workspace,
    'edit',
    id,
    edits.map((edit) => ({ edit: renameImages(edit, keyOf), isSetAside })),
  );
}

const showEdits = (workspace: Workspace, edits: Edit[]) =>
  withShown(workspace, change(shownFragment(workspace), { edits }));

/** What an edit changes. Only the last edit of a subject has an effect. */
const subjectOf = (edit: Exclude<Edit, { kind: 'move' }>) =>
  editKey(edit.kind === 'mark' ? { ...edit, positive: true } : { ...edit, kind: 'add' });

/** Leaves out any edit that is in effect already. In a lesson, only typed tags are logged, and they are set aside. */
export function addEdits(workspace: Workspace, edits: Edit[]): Workspace {
  const collection = shownCollection(workspace);
  if (!collection) return workspace;
  const shown = editsIn(shownFragment(workspace));
  const inEffect = new Map(shown.flatMap((edit) => (edit.kind === 'move' ? [] : [[subjectOf(edit), editKey(edit)]])));
  const added = edits.filter((edit) => {
    // The effect of a move depends on the moves before it.
    if (edit.kind === 'move') return true;
    const isNew = inEffect.get(subjectOf(edit)) !== editKey(edit);
    inEffect.set(subjectOf(edit), editKey(edit));
    return isNew;
  });
  const { sandbox } = workspace;
  const logged = sandbox ? added.filter(({ kind }) => kind === 'add') : added;
  return showEdits(logEdits(workspace, collection, logged, sandbox !== undefined), [...shown, ...added]);
}

export function removeEdits(workspace: Workspace, edits: Edit[]): Workspace {
  const collection = shownCollection(workspace);
  if (!collection) return workspace;
  const isInSandbox = workspace.sandbox !== undefined;
  const log = logOf(workspace, collection).filter(({ row }) => !!row.value.isSetAside === isInSandbox);
  const remaining = new Set(subtract(log, edits, ({ edit }) => edit));
  const removed = log.flatMap((logged) => (remaining.has(logged) ? [] : logged.row));
  return showEdits(removeRows(workspace, removed), difference(editsIn(shownFragment(workspace)), edits));
}

/** The reader's edits of the collection on screen that are not applied. */
export function editsSetAside(workspace: Workspace): Logged[] {
  const collection = shownCollection(workspace);
  if (!collection || workspace.sandbox) return [];
  const log = logOf(workspace, collection);
  const earlier = isBuiltIn(collection.id) ? log.filter(({ row }) => !row.value.isSetAside) : [];
  const unapplied = new Set(subtract(earlier, editsIn(workspace.fragment), ({ edit }) => edit));
  return log.filter((logged) => logged.row.value.isSetAside || unapplied.has(logged));
}

export function applyEditsSetAside(workspace: Workspace): Workspace {
  const logged = editsSetAside(workspace);
  const rows = logged.map(({ row }) => ({ ...row, value: { edit: row.value.edit } }));
  return showEdits(putRows(workspace, rows), [...editsIn(workspace.fragment), ...logged.map(({ edit }) => edit)]);
}

export const discardEditsSetAside = (workspace: Workspace): Workspace =>
  removeRows(
    workspace,
    editsSetAside(workspace).map(({ row }) => row),
  );

/** Makes the edits on screen agree with the log of one of the reader's own collections. A link's edits join that log. */
export function showLog(workspace: Workspace): Workspace {
  const collection = shownCollection(workspace);
  const shown = read(shownFragment(workspace), 'edits');
  if (!collection?.content || !shown) return workspace;
  const { sandbox, hasLinkEdits } = workspace;
  const applied = appliedEdits(workspace, collection);
  const joined = { ...workspace, hasLinkEdits: false };
  if (sandbox) {
    if (!hasLinkEdits) return workspace;
    const start = change(sandbox.start, { edits: union(applied, editsIn(sandbox.start)) });
    return showEdits({ ...joined, sandbox: { ...sandbox, start } }, union(applied, shown));
  }
  const added = hasLinkEdits ? difference(shown, applied) : [];
  return showEdits(logEdits(joined, collection, added), [...applied, ...added]);
}
