/** Where each collection was left in this tab, so that coming back to it finds its edits, also after a reload. */
import type { Fragment } from './url.ts';

/** Copies of the site under other paths of one host keep what they store apart. */
export const SITE = `tfc ${new URL('.', location.href).pathname}`;
const KEY = `${SITE} places`;

function stored(): [string, Fragment][] {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? '[]');
  } catch {
    return [];
  }
}

const places = new Map(stored());

export const leftAt = {
  get: (key: string): Fragment | undefined => places.get(key),
  /** `undefined` forgets the place. */
  set(key: string, state: Fragment | undefined): void {
    if (state) places.set(key, state);
    else places.delete(key);
    try {
      sessionStorage.setItem(KEY, JSON.stringify([...places]));
    } catch {
      // Where storage is denied, they last until a reload.
    }
  },
};
