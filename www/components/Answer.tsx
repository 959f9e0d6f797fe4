import type { ComponentChildren } from 'preact';
import { refusal } from '../state/activity.ts';
import type { Asked } from '../state/answers.ts';
import { isFromRelease } from '../state/release.ts';
import { MobileNetRemedy } from './Notices.tsx';

interface Props<T> {
  to: Asked<T>;
  /** Shown after a refusal: the way out of it. */
  remedy?: ComponentChildren;
  children(value: T): ComponentChildren;
}

/** Shows an answer, dimmed while it is out of date; or why there is none. */
export function Answer<T>({ to, remedy, children }: Props<T>) {
  if (to.refusal) {
    // A refusal of the whole model is told once, at the top of the page.
    if (to.refusal === refusal.value?.text || isFromRelease(to.embeddingError)) return null;
    return (
      <p class="note" role="status">
        {to.refusal} {to.embeddingError ? <MobileNetRemedy /> : remedy}
      </p>
    );
  }
  if (to.value === undefined) return to.stale ? <p class="waiting">Working…</p> : null;
  return (
    <div class={to.stale && !to.partial ? 'answer stale' : 'answer'} aria-busy={to.stale}>
      {children(to.value)}
    </div>
  );
}
