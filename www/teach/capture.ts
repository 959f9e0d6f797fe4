/** Reads what is on screen, to make a stop of it. */
import { only, patch } from '../route/fragment.ts';
import type { Stop } from '../route/lesson.ts';
import { page } from '../state/page.ts';
import { isTiny } from '../workspace/library.ts';

/** The panels of the view on screen, as their names and titles. */
export const panelsOnScreen = (): [string, string][] =>
  [...document.querySelectorAll<HTMLElement>('.content [data-exhibit]')].map(({ id, dataset }) => [
    id,
    dataset.exhibit ?? id,
  ]);

/** The view on screen. It names no collection, unless that is the toy or the story's example, which a stop brings along. */
export function captureView(panel: string | undefined): Pick<Stop, 'state' | 'madeOn'> {
  const { fragment, collection, route } = page;
  const data = isTiny(collection?.id) ? collection?.id : undefined;
  const state = only(fragment, 'view', 'collection', 'parameter', 'edits');
  return {
    state: patch(state, { data, lesson: undefined, picture: route.picture, panel }),
    madeOn: collection?.content ? collection.name : data ? undefined : 'the sample',
  };
}
