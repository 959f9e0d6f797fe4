/**
 * What a student hands in, as one line of text: their name, a marker, and a code.
 *
 * The code has only letters and digits, because chats restyle punctuation. Version 0.2.0 wrote codes with hyphens and
 * full stops, in brackets, under the marker `tfc1`.
 */
import { packed, unpacked } from '../route/packing.ts';
import type { AnyHandIn, HandIn, Submission } from './tables.ts';

/** The longest name or tag. */
export const MOST_LETTERS = 100;
/** Some chats cut or split a message that is longer. */
export const CHAT_LIMIT = 1000;

/** `Z` introduces each of these characters, by its index. `ZZ` therefore never occurs in a code, and marks its end. */
const ESCAPED = 'Z-.';
const CHECKSUM_LENGTH = 4;

/** The last digits of the FNV-1a hash. */
function checksum(text: string): string {
  const hash = [...text].reduce((sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 0x01000193), 0x811c9dc5);
  return (hash >>> 0).toString(36).padStart(CHECKSUM_LENGTH, '0').slice(-CHECKSUM_LENGTH);
}

function encode(value: unknown): string {
  const code = packed(value).replace(/[Z.-]/g, (character) => `Z${ESCAPED.indexOf(character)}`);
  return `${checksum(code)}${code}ZZ`;
}

function decode(text: string): unknown {
  const code = text.slice(CHECKSUM_LENGTH, text.indexOf('ZZ'));
  if (!text.startsWith(checksum(code))) return undefined;
  return unpacked(code.replace(/Z(\d)/g, (_, index) => ESCAPED[index] ?? ''));
}

/** One string compresses better than nested lists do. */
const joinTags = (tagged: HandIn['tagged']): string =>
  tagged.map((entry) => entry.flat().map((word) => word.replace(/[%,;]/g, encodeURIComponent))).join(';');

const splitTags = (text: string) =>
  (text ? text.split(';') : []).map((entry) => {
    const [image, ...tags] = entry.split(',').map((word) => word.replace(/%(25|2C|3B)/g, decodeURIComponent));
    return [image, tags];
  });

export function handInText(handIn: AnyHandIn): string {
  const { id, time, name } = handIn;
  return 'tagged' in handIn
    ? `${name} tagged ${handIn.tagged.length}: tfc2 ${encode([id, time, name, handIn.data, joinTags(handIn.tagged)])}`
    : `${name} answered ${handIn.answers.length}: tfc2 ${encode(handIn)}`;
}

const isText = (value: unknown): value is string => typeof value === 'string' && value.trim() !== '';
const isShort = (value: unknown) => isText(value) && value.length <= MOST_LETTERS;
const isTagging = (entry: unknown) =>
  Array.isArray(entry) && isText(entry[0]) && Array.isArray(entry[1]) && entry[1].every(isShort);
const isSigned = ({ id, name, time }: Partial<AnyHandIn>) =>
  isShort(id) && isShort(name) && !Number.isNaN(new Date(typeof time === 'number' ? time : '').getTime());

function tagsFrom(value: unknown): HandIn | undefined {
  const [id, time, name, data, given] = Array.isArray(value) ? value : [];
  const tagged = typeof given === 'string' ? splitTags(given) : given;
  const isSound = isSigned({ id, time, name }) && isShort(data) && Array.isArray(tagged) && tagged.every(isTagging);
  return isSound ? { id, time, name, data, tagged } : undefined;
}

const ANSWER_FIELDS = ['stop', 'question', 'prediction', 'explanation', 'settings', 'result'] as const;

function answersFrom(value: unknown): Submission | undefined {
  const { id, time, name, assignment, title, answers } = (value ?? {}) as Submission;
  const isSound =
    isSigned({ id, time, name }) &&
    [assignment, title].every((text) => typeof text === 'string') &&
    Array.isArray(answers) &&
    answers.every((answer) => ANSWER_FIELDS.every((field) => typeof answer?.[field] === 'string'));
  return isSound ? { id, time, name, assignment, title, answers } : undefined;
}

/** What smart punctuation may have replaced with each character. */
const RESTYLED: Record<string, string[]> = { '–': ['--', '-'], '—': ['---', '--'], '…': ['...', '..', '....'] };
const MAX_RESTYLED = 5;

/** Without a checksum, a guess at the original counts only if packing its value gives exactly that guess. */
function decodeFirstVersion(text: string): unknown {
  const [code = '', ...restyled] = (text.split(/[[\]]/, 1)[0] ?? '').split(/(?=[–—…])/);
  if (restyled.length === 0) return unpacked(code);
  if (restyled.length > MAX_RESTYLED) return undefined;
  const guesses = restyled.reduce(
    (starts, part) =>
      starts.flatMap((start) => RESTYLED[part.charAt(0)]?.map((run) => start + run + part.slice(1)) ?? []),
    [code],
  );
  return guesses.map(unpacked).find((value, index) => Array.isArray(value) && packed(value) === guesses[index]);
}

/** A hand-in that cannot be read. Its name comes from the words before its code, if those have survived. */
export interface Damaged {
  name: string | undefined;
  isDamaged: true;
}

/** The name follows whatever a chat has put before the message, such as a time and the sender. */
const NAME = /([^\n\t:>\]]+) (?:tagged|answered) \d+:\s*$/;

/** Finds every hand-in in a chat, an email or a web page, which may have broken, quoted or escaped its line. */
export function handInsIn(text: string): (AnyHandIn | Damaged)[] {
  const plain = text
    .replace(/[\0\\\u00ad\u200b]|<wbr ?\/?>/g, '')
    .replace(/&nbsp;|&#160;|\u00a0/g, ' ')
    .replace(/&gt;|<\/?[a-z][^<>]*>/g, '\n');
  const parts = plain.split(/(\[tfc1|\btfc2(?=\s))/);
  return parts.flatMap((marker, index) => {
    if (index % 2 === 0) return [];
    const code = (parts[index + 1] ?? '').replace(/[\s>]/g, '');
    const value = marker === 'tfc2' ? decode(code) : decodeFirstVersion(code);
    const name = parts[index - 1]
      ?.slice(-2 * MOST_LETTERS)
      .match(NAME)?.[1]
      ?.trim();
    return tagsFrom(value) ?? answersFrom(value) ?? { name, isDamaged: true as const };
  });
}
