/** Keeps a tab's tables in the browser's store, and exchanges changed rows with the other tabs. */
import { signal } from '@preact/signals';
import { allRows, merge, type Row, rowAt, type Tables } from '../workspace/tables.ts';
import { connect, type Database, reading } from './database.ts';
import { type Written, writeRows } from './rows.ts';

export interface StoreOptions {
  /** It names the database, so that copies of the site under one host keep their work apart. */
  site: string;
  channel: Pick<BroadcastChannel, 'postMessage' | 'onmessage'>;
  tables(): Tables;
  /** Gets the rows that other tabs have written. */
  onRows(rows: Row[]): void;
  onFailure(error: unknown): void;
}

export class Store {
  readonly database: () => Promise<Database>;
  /** The owners of which this tab has rows that the store lacks. */
  readonly unsaved = signal<ReadonlySet<string>>(new Set());
  /** The files in memory, by owner and revision. They are written whenever the store turns out to lack them. */
  readonly #files = new Map<string, Map<string, Blob>>();
  #waiting: Row[] = [];
  #writing: Row[] = [];
  #queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly options: StoreOptions) {
    this.database = connect(options.site, () => {
      this.unsaved.value = new Set(allRows(options.tables()).map(({ owner }) => owner));
    });
    options.channel.onmessage = ({ data: rows }: MessageEvent<Row[]>) => {
      options.onRows(rows);
      // What was typed here while the collection was forgotten can be stored now that it is back.
      void this.save(rows.filter(({ id, owner, isRemoved }) => !id && !isRemoved && this.unsaved.peek().has(owner)));
    };
  }

  /** The rows that would be lost if the tab closed now. */
  get pending(): Row[] {
    return [...this.#writing, ...this.#waiting];
  }

  async load(): Promise<Row[]> {
    return reading(await this.database(), 'rows').getAll();
  }

  holdFile(owner: string, revision: string, file: Blob): void {
    this.#files.set(owner, new Map(this.#files.get(owner)).set(revision, file));
  }

  /** Frees the memory of the files that are safe in the store, except for those of one owner. */
  releaseFiles(except: string): void {
    for (const owner of this.#files.keys()) {
      const isSafe =
        !this.unsaved.peek().has(owner) && rowAt(this.options.tables(), 'collection', owner)?.isRemoved === false;
      if (isSafe && owner !== except) this.#files.delete(owner);
    }
  }

  /** Returns `undefined` if the store lacks the file. */
  async readFile(owner: string, revision: string): Promise<Blob | undefined> {
    const held = this.#files.get(owner)?.get(revision);
    if (held) return held;
    const data = await reading(await this.database(), 'files').get([owner, revision]);
    const file = data && new Blob([data]);
    if (file) this.holdFile(owner, revision, file);
    return file;
  }

  /** Writes rows that the tables already have. Changes that arrive during a write are written together after it. */
  save(rows: Row[]): Promise<unknown> {
    this.#waiting.push(...rows);
    return this.#inTurn(async () => {
      this.#writing = allRows(merge({}, this.#waiting.splice(0)));
      for (const owner of new Set(this.#writing.map((row) => row.owner)))
        await this.#write(
          owner,
          this.#writing.filter((row) => row.owner === owner),
          false,
        );
      this.#writing = [];
    });
  }

  /** Writes a collection's new content before the tables have it. Returns false if another tab changed it first. */
  async saveExclusively(owner: string, rows: Row[]): Promise<boolean> {
    return !(await this.#inTurn(() => this.#write(owner, rows, true)))?.isRefused;
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#queue.then(work);
    this.#queue = done;
    return done;
  }

  async #write(owner: string, rows: Row[], isExclusive: boolean): Promise<Written | undefined> {
    const { tables, channel, onRows, onFailure } = this.options;
    const latest = merge(tables(), rows);
    const owned = () => allRows(latest).filter((row) => row.owner === owner);
    const revision = rowAt(latest, 'collection', owner)?.value?.revision ?? '';
    const data = this.#files.get(owner)?.get(revision);
    const wasUnsaved = this.unsaved.peek().has(owner);
    let written: Written | undefined;
    try {
      const write = {
        owner,
        rows: wasUnsaved ? owned() : rows,
        allRows: owned,
        file: data && { revision, data },
        isExclusive,
      };
      written = await writeRows(await this.database(), write);
      if (written.rows.length > 0) channel.postMessage(written.rows);
      if (written.newer.length > 0) onRows(written.newer);
    } catch (error) {
      if (!wasUnsaved && rows.some(({ kind }) => kind !== 'lastView')) onFailure(error);
    }
    const isUnsaved = !written || (written.isRefused && (!isExclusive || wasUnsaved));
    const unsaved = new Set(this.unsaved.peek());
    if (isUnsaved ? !unsaved.has(owner) : unsaved.delete(owner))
      this.unsaved.value = isUnsaved ? unsaved.add(owner) : unsaved;
    return written;
  }
}
