/** Writes a tab's state to the browser's history, with one entry for each gesture. */
import { type Fragment, hashOf, isEqual, parseHash } from '../route/fragment.ts';
import { type HistoryEntry, historyEntry } from '../workspace/history.ts';
import { shownFragment, type Workspace } from '../workspace/workspace.ts';
import { beginWork } from './activity.ts';

/** How a change enters the history. The changes of one `drag` share an entry. */
export type Step = 'push' | 'replace' | 'drag';

/** The parts of `window` that hold the address. */
export interface Browser {
  location: Pick<Location, 'hash'>;
  history: Pick<History, 'state' | 'pushState' | 'replaceState'>;
}

/** Browsers refuse a flood of writes to the history. */
const DRAG_WRITE_MS = 100;

export class Address {
  #written = '';
  #isDragging = false;
  #delayed?: { entry: HistoryEntry; hash: string; cancel(): void };

  constructor(private readonly browser: Browser) {}

  /** The present entry. One that the page did not write is a link, which someone followed or typed. */
  read(): { entry: HistoryEntry } | { link: Fragment } {
    const { state } = this.browser.history;
    return state?.log ? { entry: state } : { link: parseHash(this.browser.location.hash) };
  }

  /** Called when the browser has moved to another entry, which a delayed write must not overwrite. */
  arrive(): void {
    this.#delayed?.cancel();
    this.#written = '';
    this.endGesture();
  }

  endGesture(): void {
    this.#isDragging = false;
  }

  write(before: Workspace, after: Workspace, step: Step): void {
    const [entry, hash] = [historyEntry(after), hashOf(shownFragment(after))];
    const written = JSON.stringify(entry);
    if (written === this.#written) return;
    this.#written = written;
    const isMove = step !== 'replace' && !isEqual(shownFragment(before), shownFragment(after));
    const continuesDrag = step === 'drag' && this.#isDragging;
    if (isMove) this.#isDragging = step === 'drag';
    // An embedded figure must not fill the history of the page around it.
    if (isMove && !continuesDrag && shownFragment(after).stage !== 'embed') {
      this.flush();
      this.browser.history.pushState(entry, '', hash);
    } else if (continuesDrag || this.#delayed) this.#delay(entry, hash);
    else this.browser.history.replaceState(entry, '', hash);
  }

  #delay(entry: HistoryEntry, hash: string): void {
    if (this.#delayed) {
      this.#delayed = { ...this.#delayed, entry, hash };
      return;
    }
    const [timer, endWork] = [setTimeout(() => this.flush(), DRAG_WRITE_MS), beginWork()];
    const cancel = () => {
      clearTimeout(timer);
      endWork();
      this.#delayed = undefined;
    };
    this.#delayed = { entry, hash, cancel };
  }

  /** Writes what a drag has delayed. */
  flush(): void {
    if (this.#delayed) this.browser.history.replaceState(this.#delayed.entry, '', this.#delayed.hash);
    this.#delayed?.cancel();
  }
}
