/** Fits one panel to the window, and while presenting moves on by the arrow keys or a clicker. */

import { useLayoutEffect } from 'preact/hooks';
import { enlarge } from '../components/size.ts';
import type { Changes } from '../route/fragment.ts';
import { page } from '../state/page.ts';
import { panelsOnScreen } from './capture.ts';

/** Without a lesson, the keys go through these. */
const ROUTE: Changes[] = [
  { view: 'data' },
  { view: 'propagation' },
  { view: 'topics' },
  ...(['cube', 'patterns', 'ranks', 'slice'] as const).map((part): Changes => ({ view: 'tensor', part })),
  { view: 'recommend' },
  { view: 'lab', experiment: 'compare' },
];
const STEPS: Record<string, number> = {
  ArrowRight: 1,
  ArrowDown: 1,
  PageDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  PageUp: -1,
};
/** Lists that go on below the window are not shrunk to fit. */
const SCALES: Record<'present' | 'embed', [number, number]> = { present: [1.15, 2.5], embed: [0.8, 1] };

function step(by: number): void {
  const panels = panelsOnScreen().map(([id]) => id);
  const panel = panels[panels.indexOf(page.route.panel ?? '') + by];
  const { view, part } = page.route;
  const next = ROUTE[ROUTE.findIndex((one) => one.view === view && (one.part ?? part) === part) + by];
  if (page.route.tour !== undefined) document.querySelector<HTMLElement>(`.tour [data-step="${by}"]`)?.click();
  else if (panel) page.update({ panel });
  else if (next) page.update({ ...next, experiment: page.route.experiment ?? next.experiment, panel: undefined });
}

function leave(): void {
  if (page.route.stage === 'present')
    page.update({ stage: undefined, panel: page.route.tour === undefined ? undefined : page.route.panel });
}

function onKeyDown(event: KeyboardEvent): void {
  if (document.querySelector('dialog[open]') || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === 'Escape') leave();
  // Once a value is typed, the arrows are the clicker's again.
  if (event.key === 'Enter' && event.target instanceof HTMLInputElement)
    setTimeout(event.target.blur.bind(event.target));
  const by = STEPS[event.key];
  const isTaken = event.key.startsWith('Arrow') && (event.target as Element).matches('input, select, textarea, canvas');
  if (!by || isTaken) return;
  event.preventDefault();
  step(by);
}

/** A dial that was dragged would otherwise take the clicker's next press. */
function letGo({ target }: Event): void {
  if (target instanceof HTMLElement && target.matches('input[type=range], canvas')) setTimeout(() => target.blur());
}

function usePresenting(isPresenting: boolean): void {
  useLayoutEffect(() => {
    if (!isPresenting) return;
    const controller = new AbortController();
    addEventListener('keydown', onKeyDown, controller);
    addEventListener('pointerup', letGo, controller);
    document.addEventListener('fullscreenchange', () => document.fullscreenElement ?? leave(), controller);
    return () => {
      controller.abort();
      if (document.fullscreenElement) void document.exitFullscreen();
    };
  }, [isPresenting]);
}

export default function Stage() {
  const kind = page.route.stage ?? 'embed';
  usePresenting(kind === 'present');
  useLayoutEffect(() => {
    const [least, most] = SCALES[kind];
    let [scale, fitted, tries] = [kind === 'present' ? least : most, '', 0];
    const fit = () => {
      if (document.body.dataset.state === 'busy') return;
      const [first] = panelsOnScreen();
      if (first && kind === 'present' && !document.querySelector('.staged') && page.route.tour === undefined)
        return page.update({ panel: first[0] }, 'replace');
      // Once for each panel and window, so that nothing shifts under a hand that turns a dial.
      const subject = JSON.stringify([
        innerWidth,
        innerHeight,
        ...['view', 'panel', 'tour'].map((name) => page.fragment[name]),
      ]);
      tries = subject === fitted ? tries + 1 : 0;
      fitted = subject;
      const bottom = (document.querySelector('.content')?.getBoundingClientRect().bottom ?? 0) + scrollY;
      if (tries > 2 || bottom === 0) return;
      // Narrow windows keep their phone layout, and wide ones the room for their side.
      const widest = Math.max(1, innerWidth / 960);
      const shares = [...document.querySelectorAll('.staged .scroller')].map(
        (one) => one.clientWidth / one.scrollWidth,
      );
      const room = Math.min((innerHeight - 28) / bottom, ...shares.filter((share) => share < 1));
      scale = Math.max(Math.min(least, widest), Math.min(most, widest, scale * room));
      enlarge(scale);
      timer = setTimeout(fit, 120);
    };
    let timer = setTimeout(fit);
    const soon = () => {
      clearTimeout(timer);
      timer = setTimeout(fit, 30);
    };
    const watcher = new MutationObserver(soon);
    watcher.observe(document.body, { attributeFilter: ['data-state'] });
    addEventListener('resize', soon);
    return () => {
      watcher.disconnect();
      removeEventListener('resize', soon);
      clearTimeout(timer);
      enlarge(1);
    };
  }, [kind]);
  return (
    <nav class="stage-bar" aria-label={kind === 'present' ? 'Presenting' : 'Source'}>
      {kind === 'embed' ? (
        <a href={page.hashAfter({ stage: undefined, dials: undefined })} target="_blank" rel="noreferrer">
          Open in TFC Workbench
        </a>
      ) : (
        <>
          <button type="button" class="small" aria-label="Previous panel" onClick={() => step(-1)}>
            ←
          </button>
          <button type="button" class="small" aria-label="Next panel" onClick={() => step(1)}>
            →
          </button>
          <button type="button" class="small" onClick={leave}>
            Stop presenting
          </button>
        </>
      )}
    </nav>
  );
}
