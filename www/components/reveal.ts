/** Brings into sight whatever a click or a link has just opened. */
import { effect } from '@preact/signals';
import { type Fragment, patch } from '../route/fragment.ts';
import { page } from '../state/page.ts';

/** The names in the fragment that open a panel, with that panel. The first that is on screen wins. */
const PANELS = { tagging: '.tagger', why: '#why', word: '#tag' };

function openedBy(before: Fragment, now: Fragment): string[] {
  // A tag is selected in a figure that describes it, so only a link to the view scrolls to its numbers.
  if (now.view === before.view) before = patch(before, { word: now.word });
  const panels = Object.entries(PANELS).filter(([name]) => now[name] !== undefined && now[name] !== before[name]);
  const wereOpen = before.open?.split(',') ?? [];
  const sections = (now.open?.split(',') ?? []).filter((name) => name && !wereOpen.includes(name));
  if (now.panel && now.panel !== before.panel) sections.unshift(now.panel);
  return [...panels.map(([, selector]) => selector), ...sections.map((name) => `#${CSS.escape(name)}`)];
}

/** Keeps a part in sight while the page is still drawing, unless the person moves first. Call the result to stop. */
export function keepInSight(selectors: string[]): () => void {
  const controller = new AbortController();
  const look = () => {
    const part = selectors.map((selector) => document.querySelector(selector)).find(Boolean);
    const isTall = (part?.clientHeight ?? 0) > innerHeight * 0.6;
    const { top = 0, bottom = 0 } = part?.getBoundingClientRect() ?? {};
    if (top < 0 || bottom > innerHeight) part?.scrollIntoView({ block: isTall ? 'start' : 'nearest' });
    if (document.body.dataset.state !== 'busy') controller.abort();
  };
  const watcher = new MutationObserver(look);
  requestAnimationFrame(() => controller.signal.aborted || look());
  watcher.observe(document.body, { attributeFilter: ['data-state'], childList: true, subtree: true });
  controller.signal.addEventListener('abort', () => watcher.disconnect());
  for (const type of ['wheel', 'touchmove', 'pointerdown'])
    addEventListener(type, () => controller.abort(), controller);
  return () => controller.abort();
}

export function followSelection(): void {
  let [before, stop]: [Fragment, () => void] = [{}, () => {}];
  effect(() => {
    const now = page.fragment;
    const isElsewhere = ['view', 'tour', 'story', 'stage'].some((name) => now[name] !== before[name]);
    const opened = openedBy(before, now);
    before = now;
    if (!isElsewhere && opened.length === 0) return;
    stop();
    // The story and lessons do their own scrolling, and scrolling in a frame would move the page around it.
    if ((now.story ?? now.tour ?? now.stage) !== undefined) return;
    if (isElsewhere) scrollTo({ top: 0 });
    if (opened.length > 0) stop = keepInSight(opened);
  });
}
