/** While presenting, the arrow keys, Page Up and Page Down, or a clicker move on, and Escape ends the show. */
import { useLayoutEffect, useRef } from 'preact/hooks';
import { page } from '../state/page.ts';

const STEPS: Record<string, number> = {
  ArrowRight: 1,
  ArrowDown: 1,
  PageDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  PageUp: -1,
};

export function stopPresenting(): void {
  if (page.route.stage === 'present') page.update({ stage: undefined });
}

/** A dial that was dragged would otherwise take the clicker's next press. */
function releaseDial({ target }: Event): void {
  if (target instanceof HTMLElement && target.matches('input[type=range], canvas')) setTimeout(() => target.blur());
}

export function useClicker(isPresenting: boolean, step: (by: number) => void): void {
  const latest = useRef(step);
  latest.current = step;
  useLayoutEffect(() => {
    if (!isPresenting) return;
    const onKeyDown = (event: KeyboardEvent) => {
      const { key, target, altKey, ctrlKey, metaKey, defaultPrevented } = event;
      if (document.querySelector('dialog[open]') || altKey || ctrlKey || metaKey || defaultPrevented) return;
      if (key === 'Escape') stopPresenting();
      // Once a value is typed, the arrows are the clicker's again.
      if (key === 'Enter' && target instanceof HTMLInputElement) setTimeout(() => target.blur());
      const by = STEPS[key];
      if (!by || (key.startsWith('Arrow') && (target as Element).matches('input, select, textarea, canvas'))) return;
      event.preventDefault();
      latest.current(by);
    };
    const controller = new AbortController();
    addEventListener('keydown', onKeyDown, controller);
    addEventListener('pointerup', releaseDial, controller);
    // The browser takes Escape to leave the full screen, even if it was meant for a tip or a dialog.
    const isGoingOn = () =>
      document.fullscreenElement ?? document.querySelector('[role=tooltip]:not([hidden]), dialog[open]');
    document.addEventListener('fullscreenchange', () => isGoingOn() ?? stopPresenting(), controller);
    return () => {
      controller.abort();
      if (document.fullscreenElement) void document.exitFullscreen();
    };
  }, [isPresenting]);
}
