/** A value as a short run of letters and digits, for a link or a chat. */
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';

const MOST_BYTES = 2 ** 20;

export const packed = (value: unknown): string =>
  btoa(strFromU8(deflateSync(strToU8(JSON.stringify(value)), { level: 9 }), true))
    .replace(/=+$/, '')
    .replaceAll('+', '-')
    .replaceAll('/', '.');

/** `undefined` if it is damaged. */
export function unpacked(text: string): unknown {
  try {
    const bytes = strToU8(atob(text.replaceAll('-', '+').replaceAll('.', '/')), true);
    return JSON.parse(strFromU8(inflateSync(bytes, { out: new Uint8Array(MOST_BYTES) })));
  } catch {
    return undefined;
  }
}
