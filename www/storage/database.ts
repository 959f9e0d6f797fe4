/** The schema of the browser's store, version 3. */
import { type DBSchema, type IDBPDatabase, openDB, type StoreNames } from 'idb';
import type { Row } from '../workspace/tables.ts';

export interface Schema extends DBSchema {
  rows: { key: [owner: string, kind: string, id: string]; value: Row };
  /** Each collection's project file. Safari's private windows can store buffers, but not blobs. */
  files: { key: [owner: string, revision: string]; value: ArrayBuffer };
  /** Results that only save time, and can be computed again. */
  cache: { key: [owner: string, kind: string, id: string]; value: unknown };
}

export type Database = IDBPDatabase<Schema>;

/** The range of all keys that begin with these parts. */
export const under = (...prefix: string[]) => IDBKeyRange.bound(prefix, [...prefix, []]);

/** Opens a store for reading. If the browser aborts the transaction, only the request is rejected. */
export function reading<Name extends StoreNames<Schema>>(database: Database, name: Name) {
  const transaction = database.transaction(name);
  transaction.done.catch(() => {});
  return transaction.store;
}

/** Returns a function that gives the open database, and opens it again after the browser has cleared it. */
export function connect(site: string, onCleared: () => void): () => Promise<Database> {
  let opening: Promise<Database> | undefined;
  const lose = () => {
    opening?.then(
      (database) => database.close(),
      () => {},
    );
    opening = undefined;
    onCleared();
  };
  // A name of its own, because an open tab of version 0.2.0 would block an upgrade of that version's database.
  const open = async () =>
    openDB<Schema>(`${site} workspace`, 1, {
      upgrade(database) {
        database.createObjectStore('rows', { keyPath: ['owner', 'kind', 'id'] });
        database.createObjectStore('files');
        database.createObjectStore('cache');
      },
      blocking: lose,
      terminated: lose,
    });
  return () => {
    opening ??= open().catch((error) => {
      opening = undefined;
      throw error;
    });
    return opening;
  };
}
