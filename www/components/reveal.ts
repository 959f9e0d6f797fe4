/** Brings into sight whatever a click, a link or the tour has just opened. */
import { effect } from '@preact/signals';
import type { Fragment } from '../route/fragment.ts';
import { page } from '../state/page.ts';

/** The names in the fragment that open a panel, with that panel. The first that is on screen wins. */
const PANELS = { tagging: '.tagger', why: '#why', word: '#tag' };

function openedBy(before: Fragment, now: Fragment): string[] {
  const panels = Object.entries(PANELS).filter(([name]) => now[name] !== undefined && now[name] !== before[name]);
  const wereOpen = before.open?.split(',') ?? [];
  const sections = (now.open?.split(',') ?? []).filter((name) => name && !wereOpen.includes(name));
  if (now.panel && (now.panel !== before.panel || now.tour !== before.tour)) sections.unshift(now.panel);
  return [...panels.map(([, selector]) => selector), ...sections.map((name) => `#${CSS.escape(name)}`)];
}

/** Keeps a part in sight while the page is still drawing, unless the person moves first. Call the result to stop. */
export function keepInSight(selectors: string[]): () => void {
  const controller = new AbortController();
  const look = () => {
    const part = selectors.map((selector) => document.querySelector(selector)).find(Boolean);
    const isTall = (part?.clientHeight ?? 0) > innerHeight * 0.6;
    const { top = 0, bottom = 0 } = part?.getBoundingClientRect() ?? {};
    // On a phone, a lesson's text covers the foot of the window.
    const isCovered = document.querySelector('.tour') && matchMedia('(max-width: 56rem)').matches;
    if (top < 0 || bottom > innerHeight || isCovered) part?.scrollIntoView({ block: isTall ? 'start' : 'nearest' });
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
    const isElsewhere = ['view', 'tour'].some((name) => now[name] !== before[name]);
    const opened = openedBy(before, now);
    before = now;
    // Scrolling in a frame would move the page around it.
    if (now.stage !== undefined || (!isElsewhere && opened.length === 0)) return;
    stop();
    if (isElsewhere) scrollTo({ top: 0 });
    if (opened.length > 0) stop = keepInSight(opened);
  });
}
