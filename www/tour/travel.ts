/** Going on the tour and coming back, with nothing lost on the way. */
import { keyOf } from '../state/collection.ts';
import { leftAt } from '../state/places.ts';
import { catalogue, isHidden } from '../state/subject.ts';
import { arrival, type Changes, type Fragment, field, fragment, go, type History, update } from '../state/url.ts';

/** The place in `leftAt` of the state that the tour began in. */
const ORIGIN = 'before the tour';

// A link begins anew, with settings of its own.
fragment.subscribe(() => arrival() === 'link' && leftAt.set(ORIGIN, undefined));

/** Notes the open collection's edits, and returns those of the one with this key. */
function editsOf(key: string): string | undefined {
  const here = keyOf(fragment.value);
  const { edits: _earlier, ...place } = leftAt.get(here) ?? {};
  const edits = field('edits');
  if (edits || leftAt.get(here)) leftAt.set(here, edits ? { ...place, edits } : place);
  return leftAt.get(key)?.edits;
}

/** What a teacher has set and hidden. A student could not set it again. */
function lockedIn(state: Fragment): Changes {
  const names = ['model', ...catalogue.value.parameters.map(({ name }) => name)];
  return Object.fromEntries(names.filter(isHidden).map((name) => [name, state[name]]));
}

/** Shows a stop's state. Stops count from 1. */
export function travelTo(number: number, state: Changes, how: History = 'push'): void {
  const data = state.data ?? 'sample';
  if (!leftAt.get(ORIGIN)) leftAt.set(ORIGIN, fragment.value);
  // The toy has parameters of its own.
  const locked = data === 'sample' ? lockedIn(leftAt.get(ORIGIN) ?? {}) : {};
  go({ ...locked, ...state, data, edits: editsOf(data), hidden: field('hidden'), tour: String(number) }, how);
}

export function startTour(): void {
  leftAt.set(ORIGIN, fragment.value);
  leftAt.set(keyOf(fragment.value), fragment.value);
  travelTo(1, {});
}

/** Brings back the collection and parameters from before the tour. On the same collection, the view stays. */
export function leaveTour(): void {
  const origin = leftAt.get(ORIGIN);
  leftAt.set(ORIGIN, undefined);
  const view = origin?.data === field('data') ? field('view') : origin?.view;
  if (origin && !origin.tour) go({ ...origin, view, edits: editsOf(keyOf(origin)) });
  else update({ tour: undefined });
}
