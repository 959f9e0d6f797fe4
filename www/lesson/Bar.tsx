/** The bar above a lesson or a slide. While presenting, it also takes the clicker's keys and enlarges the page. */
import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { enlarge } from '../components/size.ts';
import { page } from '../state/page.ts';
import { stopPresenting, useClicker } from '../story/clicker.ts';

/** A presentation is laid out for a window of this size, and enlarged to fill a larger one. */
const SLIDE = { width: 1120, height: 630 };

function useLargeType(isPresenting: boolean): void {
  useLayoutEffect(() => {
    if (!isPresenting) return;
    const fit = () => enlarge(Math.max(1, Math.min(innerWidth / SLIDE.width, innerHeight / SLIDE.height)));
    fit();
    addEventListener('resize', fit);
    return () => {
      removeEventListener('resize', fit);
      enlarge(1);
    };
  }, [isPresenting]);
}

interface Props {
  title: ComponentChildren;
  /** It counts from 1. */
  position: number;
  total: number;
  onMove(position: number): void;
  /** With this, the last position offers Finish in place of Next. */
  onFinish?(): void;
  /** The controls that it has when it is not presenting. */
  children?: ComponentChildren;
}

export function Bar({ title, position, total, onMove, onFinish, children }: Props) {
  const isPresenting = page.route.stage === 'present';
  const step = (by: number) => position + by >= 1 && position + by <= total && onMove(position + by);
  const isLast = position === total;
  useClicker(isPresenting, step);
  useLargeType(isPresenting);
  return (
    <header class="reading-bar lesson-bar" style={{ '--read': position / total }}>
      <span class="lesson-title">{title}</span>
      <button type="button" aria-disabled={position === 1} onClick={() => step(-1)}>
        Back
      </button>
      <output>
        {position} of {total}
      </output>
      <button
        type="button"
        class="primary"
        aria-disabled={isLast && !onFinish}
        onClick={() => (isLast ? onFinish?.() : step(1))}
      >
        {isLast && onFinish ? 'Finish' : 'Next'}
      </button>
      <div class="lesson-tools">
        {isPresenting ? (
          <button type="button" onClick={stopPresenting}>
            Stop presenting
          </button>
        ) : (
          children
        )}
      </div>
    </header>
  );
}
