/** What a student hands in, as a line of text that survives a chat. */

import { packed, unpacked } from '../route/packing.ts';
import type { HandIn } from './tables.ts';

export const MOST_LETTERS = 100;

export const handInText = ({ id, time, name, data, tagged }: HandIn): string =>
  `${name} tagged ${tagged.length}: [tfc1 ${packed([id, time, name, data, tagged])}]`;

const isText = (value: unknown): value is string => typeof value === 'string' && value.trim() !== '';
const isShort = (value: unknown) => isText(value) && value.length <= MOST_LETTERS;
const isTagging = (entry: unknown) =>
  Array.isArray(entry) && isText(entry[0]) && Array.isArray(entry[1]) && entry[1].every(isShort);

function handInOf(code: string): HandIn | undefined {
  // A chat or a mail may break the line, and quote it.
  const value = unpacked(code.replace(/[\s>\u00ad\u200b]/g, ''));
  const [id, time, name, data, tagged] = Array.isArray(value) ? value : [];
  const isSound =
    [id, name, data].every(isShort) && Number.isFinite(time) && Array.isArray(tagged) && tagged.every(isTagging);
  return isSound ? { id, time, name, data, tagged } : undefined;
}

/** Every hand-in in a text, with `undefined` for each that is damaged. */
export const handInsIn = (text: string): (HandIn | undefined)[] =>
  [...text.matchAll(/\[tfc1([^[\]]*)/g)].map(([, code = '']) => handInOf(code));
