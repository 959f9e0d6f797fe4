/**
 * The text that people type under a collection's pictures. The model splits it into tags.
 *
 * A box can consist of several rows, so joining two people or two copies of a project loses no text, and neither does
 * typing in two tabs at once.
 */
import type { TypedTags } from '../pkg/model/tfc.js';
import { keyOfName, nameOfKey } from './images.ts';
import { type LiveRow, liveRows, type Table } from './tables.ts';
import { append, type OpenCollection, putRows, removeRows, type Workspace } from './workspace.ts';

const boxKey = ({ user, image }: Omit<TypedTags, 'text'>) => JSON.stringify([user, image]);
const textOf = (rows: LiveRow<'typed'>[] = []) => rows.map(({ value }) => value.text).join(', ');

function rowsByBox(table: Table<'typed'> | undefined, { id, content }: OpenCollection) {
  const boxes = new Map<string, LiveRow<'typed'>[]>();
  for (const row of liveRows(table, id)) {
    const key = boxKey({ user: row.value.user, image: nameOfKey(content)(row.value.image) });
    boxes.set(key, [...(boxes.get(key) ?? []), row]);
  }
  return boxes;
}

/** One entry for each box that has text, under its image's present name. */
export const typedTags = (table: Table<'typed'> | undefined, collection: OpenCollection): TypedTags[] =>
  [...rowsByBox(table, collection)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, rows]) => {
      const [user, image] = JSON.parse(key);
      return { user, image, text: textOf(rows) };
    });

/** Sets the text of a box. A tab changes only the rows that it created, and replaces any others. */
export function type(workspace: Workspace, collection: OpenCollection, box: TypedTags): Workspace {
  const rows = rowsByBox(workspace.tables.typed, collection).get(boxKey(box)) ?? [];
  const reused = box.text ? rows.find(({ id }) => id.endsWith(workspace.tab)) : undefined;
  const cleared = removeRows(
    workspace,
    rows.filter((row) => row !== reused),
  );
  const value = { ...box, image: keyOfName(collection.content)(box.image) };
  return reused
    ? putRows(cleared, [{ ...reused, value }])
    : append(cleared, 'typed', collection.id, box.text ? [value] : []);
}

/** Adds the text of each box, unless the box has it already. */
export function addTyped(workspace: Workspace, collection: OpenCollection, boxes: TypedTags[]): Workspace {
  const known = rowsByBox(workspace.tables.typed, collection);
  const keyOf = keyOfName(collection.content);
  const added = boxes.filter((box) => !`, ${textOf(known.get(boxKey(box)))},`.includes(`, ${box.text},`));
  return append(
    workspace,
    'typed',
    collection.id,
    added.map((box) => ({ ...box, image: keyOf(box.image) })),
  );
}

export function renamePerson(workspace: Workspace, id: string, from: string, to: string): Workspace {
  const rows = liveRows(workspace.tables.typed, id).filter(({ value }) => value.user === from);
  return append(
    removeRows(workspace, rows),
    'typed',
    id,
    rows.map(({ value }) => ({ ...value, user: to })),
  );
}

/** A name in another letter case is the same person. */
export const spelledAs = (name: string, known: string[]): string =>
  known.includes(name) ? name : (known.find((other) => other.toLowerCase() === name.toLowerCase()) ?? name);
