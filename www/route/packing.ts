/** A value as a short run of letters, digits, hyphens and full stops, for a link or a hand-in. */
import { deflateSync, Inflate, strFromU8, strToU8 } from 'fflate';

/** The largest size of a value's JSON. */
const MAX_BYTES = 2 ** 20;
/** Input is expanded in pieces of this size, so that an oversized value is noticed early. */
const PIECE_BYTES = 1024;

export const TOO_LARGE = Symbol('too large');

const jsonOf = (value: unknown) => strToU8(JSON.stringify(value));

/** Whether `unpacked` would return this value. */
export const isPackable = (value: unknown): boolean => jsonOf(value).length <= MAX_BYTES;

export const packed = (value: unknown): string =>
  btoa(strFromU8(deflateSync(jsonOf(value), { level: 9 }), true))
    .replace(/=+$/, '')
    .replaceAll('+', '-')
    .replaceAll('/', '.');

/** Returns `undefined` if the text is damaged, and `TOO_LARGE` if it expands past the limit. */
export function unpacked(text: string): unknown {
  const decoder = new TextDecoder();
  let [json, size] = ['', 0];
  const inflate = new Inflate((piece) => {
    size += piece.length;
    json += decoder.decode(piece, { stream: true });
  });
  try {
    const bytes = strToU8(atob(text.replaceAll('-', '+').replaceAll('.', '/')), true);
    for (let start = 0; start < bytes.length && size <= MAX_BYTES; start += PIECE_BYTES)
      inflate.push(bytes.subarray(start, start + PIECE_BYTES), start + PIECE_BYTES >= bytes.length);
    return size > MAX_BYTES ? TOO_LARGE : JSON.parse(json);
  } catch {
    return undefined;
  }
}
