/** Writes the workspace's rows. All that belongs to one owner changes in one transaction. */
import { type Row, supersedes } from '../workspace/tables.ts';
import { type Database, reading, under } from './database.ts';

/** The kinds of row whose removal deletes everything of the same owner. */
const OWNER_KINDS = ['collection', 'lesson'];

export interface Write {
  owner: string;
  rows: Row[];
  /** Everything that this tab has of the owner. It is written if the store has lost the owner. */
  allRows(): Row[];
  /** The collection's file, if this tab has it. */
  file?: { revision: string; data: Blob };
  /** Whether to write nothing if another tab has changed the collection's own row meanwhile. */
  isExclusive?: boolean;
}

export interface Written {
  rows: Row[];
  /** The stored rows that were newer than those given. */
  newer: Row[];
  /** Whether the given rows were refused, because their owner is removed or the write was exclusive. */
  isRefused: boolean;
}

const keyOf = ({ owner, kind, id }: Row): [string, string, string] => [owner, kind, id];
const describesOwner = ({ kind }: Row) => OWNER_KINDS.includes(kind);
const stored = (row: Row): Row => (row.isRemoved ? { ...row, value: undefined } : row);

export async function writeRows(database: Database, { owner, file, isExclusive, ...write }: Write): Promise<Written> {
  // A transaction would end while a blob is being read.
  const isFileStored = file && (await reading(database, 'files').count([owner, file.revision])) > 0;
  const data = file && !isFileStored ? await file.data.arrayBuffer() : undefined;

  const transaction = database.transaction(['rows', 'files', 'cache'], 'readwrite');
  const [table, files] = [transaction.objectStore('rows'), transaction.objectStore('files')];
  const run = async (): Promise<Written> => {
    const before = (await Promise.all(OWNER_KINDS.map((kind) => table.get([owner, kind, ''])))).find(Boolean);
    const isLost = before ? before.isRemoved : (await table.getKey(under(owner))) === undefined;
    const given = isLost ? write.allRows() : write.rows;
    const proposed = given.find(describesOwner);
    if (isExclusive && before && before.version >= (proposed?.version ?? 0))
      return { rows: [], newer: [before], isRefused: true };

    const after = proposed && supersedes(proposed, before) ? proposed : before;
    if (after?.isRemoved) {
      const stores = [table, files, transaction.objectStore('cache')];
      await Promise.all([...stores.map((store) => store.delete(under(owner))), table.put(stored(after))]);
      return { rows: after === proposed ? [after] : [], newer: [after], isRefused: true };
    }

    const known = await Promise.all(given.map((row) => table.get(keyOf(row))));
    const rows = given.filter((row, index) => supersedes(row, known[index]));
    await Promise.all(rows.map((row) => table.put(stored(row))));
    if (data && file?.revision === (after as Row<'collection'> | undefined)?.value?.revision && file) {
      await Promise.all([files.delete(under(owner)), files.put(data, [owner, file.revision])]);
    }
    const newer = known.filter((row, index): row is Row => !!row && supersedes(row, given[index]));
    return { rows, newer, isRefused: false };
  };
  return (await Promise.all([run(), transaction.done]))[0];
}
