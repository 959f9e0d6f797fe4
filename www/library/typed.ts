/** The tags that people type for a collection's pictures. To the model they are edits. */
import { type Signal, signal } from '@preact/signals';
import type { Edit } from '../pkg/model/tfc.js';
import type { Own } from '../state/own.ts';
import type { Typed } from './store.ts';

const sheets = new Map<string, Signal<Typed[]>>();

/** All that was typed for a collection, once it has been opened. */
export function sheetOf(id: string): Signal<Typed[]> {
  const sheet = sheets.get(id) ?? signal([]);
  sheets.set(id, sheet);
  return sheet;
}

const placeOf = ({ user, image }: Omit<Typed, 'text'>) => JSON.stringify([user, image]);
const byPlace = (sheet: Typed[]) => new Map(sheet.map((one) => [placeOf(one), one]));

export function patched(sheet: Typed[], changes: Typed[]): Typed[] {
  const places = [...byPlace([...sheet, ...changes])].sort(([a], [b]) => (a < b ? -1 : 1));
  return places.map(([, one]) => one).filter(({ text }) => text);
}

/** With the commas of other scripts, and hashtags. */
export const tagsIn = (text: string): string[] =>
  text
    .split(/[,;，；、،؛]|\s(?=#)/)
    .map((tag) => tag.trim())
    .filter(Boolean);

/** A name in another letter case is the same person. */
export const spelledAs = (name: string, known: string[]): string =>
  known.includes(name) ? name : (known.find((other) => other.toLowerCase() === name.toLowerCase()) ?? name);

export function asEdits(sheet: Typed[], { pictured, users }: Own): Edit[] {
  const images = new Set(pictured.map(({ name }) => name));
  const people = new Map([...new Set(sheet.map(({ user }) => user))].map((user) => [user, spelledAs(user, users)]));
  return sheet
    .filter(({ image }) => images.has(image))
    .flatMap(({ user, image, text }) =>
      tagsIn(text).map((tag): Edit => ({ kind: 'add', user: people.get(user) ?? user, tag, image })),
    );
}

export const fromEdits = (edits: Edit[]): Typed[] =>
  joining(
    [],
    edits.flatMap((edit) => (edit.kind === 'add' ? { user: edit.user, image: edit.image, text: edit.tag } : [])),
  );

/** The changes that add the tags of `more` to those in `sheet`. */
export function joining(sheet: Typed[], more: Typed[]): Typed[] {
  const [known, changed] = [byPlace(sheet), new Map<string, Typed>()];
  for (const one of more) {
    const earlier = changed.get(placeOf(one)) ?? known.get(placeOf(one));
    const tags = new Set([earlier?.text ?? '', one.text].flatMap(tagsIn));
    changed.set(placeOf(one), { ...one, text: [...tags].join(', ') });
  }
  return [...changed.values()];
}

/** The changes that move some boxes to another person or picture. */
export function moving(sheet: Typed[], move: (one: Typed) => Typed): Typed[] {
  const moved = sheet.filter((one) => placeOf(move(one)) !== placeOf(one));
  const cleared = moved.map((one) => ({ ...one, text: '' }));
  return [...cleared, ...joining(patched(sheet, cleared), moved.map(move))];
}

/** The changes that take back `changes`. */
export function undoing(sheet: Typed[], changes: Typed[]): Typed[] {
  const known = byPlace(sheet);
  return changes.map((one) => known.get(placeOf(one)) ?? { ...one, text: '' });
}
