/** IndexedDB drops the writes that are under way when a tab closes, so those rows pass through localStorage. */
import type { Row } from '../workspace/tables.ts';
import type { Store } from './store.ts';

/** Returns the rows that closed tabs have left, and a function that deletes them once they are stored. */
export function openJournal(site: string, store: Store): { rows: Row[]; clear(): void } {
  const prefix = `${site} pending `;
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    addEventListener('pagehide', () => {
      if (store.pending.length > 0) localStorage.setItem(prefix + Math.random(), JSON.stringify(store.pending));
    });
    return {
      rows: keys.flatMap((key) => JSON.parse(localStorage.getItem(key) ?? '[]')),
      clear() {
        for (const key of keys) localStorage.removeItem(key);
      },
    };
  } catch {
    // Storage is denied, which the first write reports.
    return { rows: [], clear() {} };
  }
}
