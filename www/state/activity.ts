/** Whether the page is working, current or failed: `<body data-state>`, and the messages that go with it. */
import { computed, effect, signal, untracked } from '@preact/signals';

export interface Action {
  label: string;
  run(): unknown;
  /** Whether it dismisses its notice. */
  isFinal?: boolean;
}

export interface Notice {
  text: string;
  /** An error puts the page in the `error` state until it is dismissed or something else is asked for. */
  kind: 'error' | 'info';
  /** The error that it reports, if any. */
  cause?: unknown;
  actions?: Action[];
  undo?(): unknown;
  /** It takes the place of any notice with the same key, which is its text unless this is given. */
  key?: string;
  /** The id of the collection that it speaks of. It goes when another is shown. */
  about?: string;
}

export const notices = signal<Notice[]>([]);
/** Failures that leave part of the page missing. Each stays until it is mended, or that part is no longer wanted. */
const failures = signal<Notice[]>([]);
/** Those failures, with one notice for all that have the same text. */
export const blockers = computed(() =>
  [...new Set(failures.value.map(({ text }) => text))].map((text): Notice => {
    const same = failures.value.filter((failure) => failure.text === text);
    const run = () => same.map(({ actions }) => actions?.[0]?.run());
    return { kind: 'error', text, cause: same[0]?.cause, actions: [{ label: 'Try again', run }] };
  }),
);
/** Why the model can't be fitted as things stand. */
export const refusal = signal<{ text: string; embeddingError: Error | undefined } | undefined>(undefined);
/** Work outside the model's stages, such as reading files. */
export const progress = signal<{ label: string; done: number; total: number } | undefined>(undefined);

let tasks = 0;

function publish(): void {
  const failed = blockers.value.length > 0 || notices.value.some((notice) => notice.kind === 'error');
  const state = refusal.value !== undefined || failed ? 'error' : 'ready';
  const next = tasks > 0 ? 'busy' : state;
  if (document.body.dataset.state !== next) document.body.dataset.state = next;
}

/** Marks the page busy at once. Call the result when the work is over; the page turns ready after it has redrawn. */
export function beginWork(): () => void {
  tasks += 1;
  // An effect that starts work must not come to depend on the messages, or its own failure would run it again.
  untracked(publish);
  let ended = false;
  return () => {
    if (ended) return;
    ended = true;
    setTimeout(() => {
      tasks -= 1;
      publish();
    });
  };
}

/** Held until the first view is on screen. */
export const endStartUp = beginWork();
effect(publish);

export const noticeKey = ({ key, text }: Notice): string => key ?? text;

export function notify(notice: Notice): void {
  notices.value = [...notices.peek().filter((other) => noticeKey(other) !== noticeKey(notice)), notice];
}

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}

export function clearErrors(): void {
  const kept = notices.peek().filter((notice) => notice.kind !== 'error');
  if (kept.length < notices.peek().length) notices.value = kept;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Runs `work` while busy, and reports its failure. */
export async function attempt(work: () => unknown): Promise<void> {
  const end = beginWork();
  clearErrors();
  try {
    await work();
  } catch (error) {
    notify({ kind: 'error', text: messageOf(error), cause: error });
  } finally {
    end();
  }
}

/** Runs `work` while busy. If it fails, says so and offers to run it again. Call the result to give it up. */
export function persevere(work: (isRetry: boolean) => Promise<unknown>): () => void {
  let blocker: Notice | undefined;
  let isWanted = true;
  const withdraw = () => {
    if (blocker) failures.value = failures.peek().filter((other) => other !== blocker);
  };
  const run = async (isRetry: boolean) => {
    const end = beginWork();
    withdraw();
    try {
      await work(isRetry);
    } catch (error) {
      const actions = [{ label: 'Try again', run: () => void run(true) }];
      blocker = { kind: 'error', text: messageOf(error), cause: error, actions };
      if (isWanted) failures.value = [...failures.peek(), blocker];
    } finally {
      end();
    }
  };
  void run(false);
  return () => {
    isWanted = false;
    withdraw();
  };
}
