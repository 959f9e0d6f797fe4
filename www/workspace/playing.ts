/** Playing a lesson. It happens in the sandbox, so leaving it returns to the reader's own state as that was. */
import { change, type Fragment, hiddenSettings, only, patch, read, unset, without } from '../route/fragment.ts';
import { difference, editsIn, union } from './edits.ts';
import { isBuiltIn, isTiny } from './library.ts';
import { shownFragment, type Workspace, withShown } from './workspace.ts';

/** `lesson` is a value of that key. The player then enters the first stop. */
export function startLesson(workspace: Workspace, lesson: string | undefined): Workspace {
  const start = patch(without(workspace.sandbox?.start.data ? workspace.sandbox.start : workspace.fragment, 'moment'), {
    lesson,
  });
  return { ...workspace, sandbox: { start, fragment: change(start, { view: undefined, tour: 0 }) } };
}

/**
 * Shows a stop on the collection that the lesson began with, unless it names a built-in one. Stops count from 1.
 * The reader's edits follow, but not those of the stop that is being left.
 */
export function enterStop(workspace: Workspace, number: number, stop: Fragment, leaving: Fragment = {}): Workspace {
  if (!workspace.sandbox) return workspace;
  const { start, fragment } = workspace.sandbox;
  const usual = isTiny(start.data) ? { data: 'sample' } : only(start, 'address');
  const address = isBuiltIn(stop.data) ? { data: stop.data } : usual;
  const earlier = [fragment, start].find(({ data }) => data === address.data) ?? {};
  const edits = union(difference(editsIn(earlier), editsIn(leaving)), editsIn(stop));
  const settings = isTiny(stop.data) ? {} : hiddenSettings(start);
  const state = { ...address, ...without(stop, 'address', 'tab'), ...settings, ...only(fragment, 'tab') };
  const entered = change(state, { edits, lesson: fragment.lesson, tour: number, stop: number });
  return { ...workspace, sandbox: { start, fragment: entered, opened: entered } };
}

/** Fills in a link that gives a stop's number but not its whole state. Whatever else the link sets has priority. */
export function completeStop(workspace: Workspace, number: number, stop: Fragment): Workspace {
  const link = workspace.sandbox?.fragment ?? {};
  const entered = enterStop(workspace, number, stop);
  // A link that holds the state of another stop, or of none, only says where to go.
  const isBare = link.stop !== undefined || link.tour !== String(number);
  if (!entered.sandbox || isBare || entered.sandbox.fragment.data !== link.data) return entered;
  const fragment = { ...entered.sandbox.fragment, ...patch(without(link, 'address'), unset('edits')) };
  return { ...entered, sandbox: { ...entered.sandbox, fragment, opened: fragment } };
}

/** Returns the stop on screen to its own state, or to one that a student reached in it before. */
export function resumeStop(workspace: Workspace, stop: Fragment, reached?: Fragment): Workspace {
  const entered = enterStop(workspace, read(shownFragment(workspace), 'tour') ?? 1, stop, stop);
  if (!entered.sandbox || !reached) return entered;
  const { fragment } = entered.sandbox;
  const kept = { ...without(fragment, 'view', 'collection', 'parameter'), ...hiddenSettings(fragment) };
  return withShown(entered, patch({ ...reached, ...kept }, { lesson: fragment.lesson }));
}
