/** Runs one tab's workspace: it applies reducers, and projects each result onto the URL and the store. */
import { computed, effect, type Signal, signal, untracked } from '@preact/signals';
import { type Content, openContent } from '../engine/files.ts';
import { Store, type StoreOptions } from '../storage/store.ts';
import { restore, travel } from '../workspace/history.ts';
import { type BuiltInId, idFor, isBuiltIn, listedWith } from '../workspace/library.ts';
import { followLink, settle } from '../workspace/navigation.ts';
import { changedRows, merge, type Row, rowAt } from '../workspace/tables.ts';
import { emptyWorkspace, type OpenCollection, type Reducer, undoOf, type Workspace } from '../workspace/workspace.ts';
import { beginWork, clearErrors, persevere } from './activity.ts';
import { Address, type Browser, type Step } from './address.ts';

export interface TabOptions extends Pick<StoreOptions, 'site' | 'channel' | 'onFailure'> {
  browser: Browser;
  loadBuiltIn(id: BuiltInId): Promise<OpenCollection>;
}

export class Tab {
  readonly workspace: Signal<Workspace> = signal(emptyWorkspace(Math.random().toString(36).slice(2, 8)));
  readonly store: Store;
  readonly address: Address;
  #hasStarted = false;

  constructor(private readonly options: TabOptions) {
    this.address = new Address(options.browser);
    this.store = new Store({
      ...options,
      tables: () => this.workspace.peek().tables,
      onRows: (rows) => this.receive(rows),
    });
  }

  /** Opens the address, once the stored rows have been received. Returns a function that stops loading collections. */
  start(): () => void {
    this.#hasStarted = true;
    const arrival = this.address.read();
    this.dispatch((workspace) =>
      'link' in arrival ? followLink(workspace, arrival.link) : restore(workspace, arrival.entry),
    );
    return this.#loadCollections();
  }

  /** Called after Back, Forward or a link within the page. */
  arrive(): void {
    if (!this.#hasStarted) return;
    const arrival = this.address.read();
    this.address.arrive();
    clearErrors();
    this.dispatch((workspace) =>
      'link' in arrival ? followLink(workspace, arrival.link) : travel(workspace, arrival.entry),
    );
  }

  /** Applies an action. Returns the reducer that takes back its changes to the tables. */
  readonly dispatch = (reducer: Reducer, step: Step = 'replace'): Reducer => {
    const before = this.#now();
    const after = this.#hasStarted ? settle(reducer(before)) : reducer(before);
    const rows = changedRows(before.tables, after.tables);
    const endWork = beginWork();
    if (step !== 'replace') clearErrors();
    if (this.#hasStarted) this.address.write(before, after, step);
    this.workspace.value = after;
    const saved = rows.length > 0 ? this.store.save(rows) : undefined;
    // The page waits for the store only if that holds someone's work.
    if (rows.some(({ kind }) => kind !== 'lastView')) void saved?.finally(endWork);
    else endWork();
    return undoOf(before.tables, after.tables);
  };

  /** Merges rows that come from the store or from another tab. */
  receive(rows: Row[]): void {
    const workspace = this.workspace.peek();
    const tables = merge(workspace.tables, rows);
    if (tables === workspace.tables) return;
    this.workspace.value = { ...workspace, tables };
    this.dispatch((merged) => merged);
  }

  /**
   * Stores a collection's new content with the rows that `reducer` changes, and only then takes them in.
   * Returns the reducer that undoes that, or `undefined` if another tab has changed the collection first.
   */
  async commit(id: string, content: Content, reducer: Reducer): Promise<Reducer | undefined> {
    const before = this.#now();
    // Under another author, Back does not undo the edits that came with a file.
    const { tables } = reducer({ ...before, tab: `${before.tab}f` });
    const rows = changedRows(before.tables, tables);
    this.store.holdFile(id, content.revision, content.file);
    if (!(await this.store.saveExclusively(id, rows))) return undefined;
    const isShown = this.workspace.peek().loaded?.id === id;
    if (isShown) this.workspace.value = { ...this.workspace.peek(), loaded: this.opened(id, content) };
    this.receive(rows);
    return undoOf(before.tables, tables);
  }

  opened(id: string, content: Content): OpenCollection {
    const name = rowAt(this.workspace.peek().tables, 'collection', id)?.value?.name ?? '';
    return { id, name, bytes: content.bytes, content };
  }

  /** Returns `undefined` if the store has lost the collection's file. */
  async fileOf(id: string): Promise<Blob | undefined> {
    return this.store.readFile(id, rowAt(this.workspace.peek().tables, 'collection', id)?.value?.revision ?? '');
  }

  async load(id: string): Promise<OpenCollection> {
    if (isBuiltIn(id)) return this.options.loadBuiltIn(id);
    const { loaded, tables } = this.workspace.peek();
    const info = rowAt(tables, 'collection', id)?.value;
    if (loaded?.id === id && loaded.content?.revision === info?.revision) return loaded;
    const file = await this.fileOf(id);
    if (file && info) return this.opened(id, { ...(await openContent(file)), revision: info.revision });
    // Another tab may have replaced the file a moment ago.
    this.receive(await this.store.load());
    if (rowAt(this.workspace.peek().tables, 'collection', id)?.value?.revision !== info?.revision) return this.load(id);
    throw new Error(`This browser no longer has the files of ${info?.name}. Open them again.`);
  }

  #now(): Workspace {
    const workspace = this.workspace.peek();
    return { ...workspace, time: Math.max(Date.now(), workspace.time + 1) };
  }

  /** Loads the collection that the fragment names. Its earlier content stays on screen until the new one is ready. */
  #loadCollections(): () => void {
    const missing = computed(() => {
      const workspace = this.workspace.value;
      const id = idFor(workspace);
      const revision = listedWith(workspace, id)?.revision;
      const isLoaded = workspace.loaded?.id === id && workspace.loaded?.content?.revision === revision;
      return id === undefined || isLoaded ? undefined : `${id} ${revision}`;
    });
    return effect(() => {
      const wanted = missing.value;
      if (wanted === undefined) return;
      const load = async () => {
        const loaded = await this.load(idFor(this.workspace.peek()) as string);
        if (missing.peek() !== wanted) return;
        this.dispatch((workspace) => ({ ...workspace, loaded }));
        this.store.releaseFiles(loaded.id);
      };
      return untracked(() => persevere(load));
    });
  }
}
