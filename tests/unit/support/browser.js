// A browser for the tests of the workspace: one store, and tabs that each have a history. Messages between the tabs
// wait until a test delivers them.
import 'fake-indexeddb/auto';
import { deleteDB } from 'idb';
import { readFiles } from '../../../www/engine/files.ts';
import { addFiles, openCollection } from '../../../www/import/collections.ts';
import { blockers } from '../../../www/state/activity.ts';
import { Scene } from '../../../www/state/scene.ts';
import { Tab } from '../../../www/state/tab.ts';
import { idFor, listedWith } from '../../../www/workspace/library.ts';

const TASK = { signal: new AbortController().signal, onProgress() {} };
const turn = () => new Promise((resolve) => setImmediate(resolve));

class Window {
  inbox = [];
  index = 0;

  constructor(browser, hash) {
    this.browser = browser;
    this.entries = [{ state: null, hash }];
  }

  get hash() {
    return this.entries[this.index].hash;
  }

  get workspace() {
    return this.tab.workspace.peek();
  }

  #push(entry) {
    this.index += 1;
    this.entries.splice(this.index, this.entries.length, entry);
  }

  async load() {
    this.stop?.();
    const self = this;
    const history = {
      get state() {
        return self.entries[self.index].state;
      },
      pushState: (state, _, hash) => this.#push({ state: structuredClone(state), hash }),
      replaceState: (state, _, hash) => this.entries.splice(this.index, 1, { state: structuredClone(state), hash }),
    };
    this.inbox = [];
    this.channel = {
      postMessage: (rows) => {
        for (const other of this.browser.windows) if (other !== this) other.inbox.push(structuredClone(rows));
      },
    };
    this.tab = new Tab({
      site: this.browser.site,
      browser: { location: this, history },
      channel: this.channel,
      loadBuiltIn: async (id) => ({ id, name: id, bytes: new Uint8Array() }),
      onFailure(error) {
        throw error;
      },
    });
    this.scene = new Scene(this.tab.workspace, this.tab.dispatch);
    this.tab.receive(await this.tab.store.load());
    this.stop = this.tab.start();
    return this.idle();
  }

  /** Waits for the store and for the collection. A collection whose file another tab has just replaced is waited for no longer. */
  async idle() {
    for (let turns = 0; turns < 200; turns += 1) {
      await this.tab.store.save([]);
      const id = idFor(this.workspace);
      const { loaded } = this.workspace;
      const isLoaded = loaded?.id === id && loaded?.content?.revision === listedWith(this.workspace, id)?.revision;
      if (id === undefined || isLoaded || blockers.peek().length > 0) break;
      await turn();
    }
    await this.tab.store.save([]);
    return this;
  }

  async reload() {
    await this.idle();
    return this.load();
  }

  deliver() {
    for (const data of this.inbox.splice(0)) this.channel.onmessage({ data });
    return this.idle();
  }

  follow(hash) {
    this.#push({ state: null, hash });
    this.tab.arrive();
    return this.idle();
  }

  go(steps) {
    if (!this.entries[this.index + steps]) return this;
    this.index += steps;
    this.tab.arrive();
    return this.idle();
  }

  async open(name, paths) {
    const { id } = await openCollection(this.tab, name, await readFiles({ paths }, {}, undefined, TASK));
    await this.idle();
    return id;
  }

  add(id, paths) {
    return addFiles(this.tab, id, { paths }, {}, TASK);
  }
}

let browsers = 0;

export class Browser {
  site = `site ${browsers++}`;
  windows = [];

  /** The clock and the tabs' ids decide the order of rows, so they are the same in every run. */
  constructor() {
    let [time, draw] = [1.8e12, 0.1];
    Date.now = () => {
      time += 10;
      return time;
    };
    Math.random = () => {
      draw = (draw + 0.6180339887) % 1;
      return draw;
    };
  }

  newTab(hash = '') {
    const window = new Window(this, hash);
    this.windows.push(window);
    return window.load();
  }

  /** Delivers messages until no tab has any. */
  async settle() {
    do for (const window of this.windows) await window.deliver();
    while (this.windows.some(({ inbox }) => inbox.length > 0));
  }

  clearStore() {
    return deleteDB(`${this.site} workspace`);
  }

  close() {
    for (const window of this.windows) window.stop();
  }
}
