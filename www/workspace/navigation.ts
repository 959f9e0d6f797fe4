/** The reducers that change what is on screen: the page's controls, links, and the choice of a collection. */
import {
  type Changes,
  change,
  type Fragment,
  filter,
  hiddenSettings,
  isEmpty,
  isSetting,
  only,
  patch,
  read,
  settingsOf,
  unset,
  without,
} from '../route/fragment.ts';
import { showLog } from './edits.ts';
import { addressed, COURSE, hasTags, idFor, isBuiltIn, lastShown, library, listedFor, OWN_PREFIX } from './library.ts';
import { valueAt } from './tables.ts';
import { put, shownFragment, type Workspace, withShown } from './workspace.ts';

/** How the toy opens. Among five pictures, the usual ten neighbours would copy every tag to its whole class. */
export const TOY = { data: 'toy', view: 'toy', neighbours: '1', user: 'U2', tag: 'jet', top: '3' };

export const storedPart = (fragment: Fragment): Fragment => only(fragment, 'view', 'collection', 'parameter');

export const lastViewOf = (workspace: Workspace, id: string): Fragment =>
  workspace.builtInViews[id] ?? valueAt(workspace.tables, 'lastView', id)?.fragment ?? (id === 'toy' ? TOY : {});

/**
 * Records the reader's view as the one that its collection reopens with. Only the settings that differ from `before`
 * are written, so those that another tab has set remain. Without `before`, all of them are replaced.
 */
export function rememberView(workspace: Workspace, before?: Fragment): Workspace {
  const { fragment, time, sandbox } = workspace;
  const id = idFor(workspace, fragment);
  // A student's view has no way back to the workbench, so no collection reopens with it.
  if (id === undefined || sandbox || fragment.view === 'class') return workspace;
  if (isBuiltIn(id)) {
    const view = { ...storedPart(fragment), ...only(fragment, 'edits') };
    return { ...workspace, builtInViews: { ...workspace.builtInViews, [id]: view } };
  }
  const changed = Object.keys(settingsOf({ ...before, ...fragment })).filter(
    (name) => before?.[name] !== fragment[name],
  );
  const settings = patch(
    before ? settingsOf(lastViewOf(workspace, id)) : {},
    Object.fromEntries(changed.map((name) => [name, fragment[name]])),
  );
  const view = filter(storedPart(fragment), (name) => !isSetting(name));
  return put(workspace, 'lastView', id, '', { fragment: { ...view, ...settings }, time });
}

/** Applies a control's changes. Unsetting `tour` or `story` leaves that first, so the rest applies to the reader's own state. */
export function update(workspace: Workspace, changes: Changes): Workspace {
  const isLeaving = (['tour', 'story'] as const).some(
    (key) => key in changes && changes[key] === undefined && workspace.sandbox?.fragment[key] !== undefined,
  );
  const from = isLeaving ? { ...workspace, sandbox: undefined, hasLinkEdits: false } : workspace;
  const before = shownFragment(from);
  const isUnchanged = Object.keys(changes).length === 1 && isLeaving;
  return isUnchanged ? from : rememberView(withShown(from, change(before, changes)), before);
}

/** Shows a collection as it was left, with `start` on top. A lesson that is playing goes on, with this collection. */
export function switchTo(workspace: Workspace, id: string, start: Fragment = {}): Workspace {
  const shown = shownFragment(workspace);
  const carried = patch(only(workspace.fragment, 'tab'), { hidden: shown.hidden, lesson: shown.lesson });
  const fragment = addressed(workspace, { ...lastViewOf(workspace, id), ...carried, ...start }, id);
  const moved = (state: Fragment) => ({
    ...without(state, 'address', 'edits', 'collection'),
    ...only(fragment, 'address', 'edits'),
  });
  const { sandbox } = workspace;
  if (!sandbox || shown.story !== undefined || !hasTags(workspace, id))
    return rememberView({ ...workspace, fragment, sandbox: undefined, hasLinkEdits: false }, fragment);
  return {
    ...workspace,
    fragment,
    sandbox: { ...sandbox, start: moved(sandbox.start), fragment: moved(sandbox.fragment) },
    hasLinkEdits: true,
  };
}

/** Gives the link that is waiting for its data this collection. The link's own settings go on top of `base`. */
export function supply(workspace: Workspace, id: string, base: Fragment): Workspace {
  const { sandbox } = workspace;
  const filled = (link: Fragment) => addressed(workspace, { ...base, ...link }, id);
  const waiting = { ...workspace, hasLinkEdits: true };
  if (!sandbox) return rememberView({ ...waiting, fragment: filled(workspace.fragment) });
  const fragment = addressed(
    workspace,
    { ...lastViewOf(workspace, id), ...only(workspace.fragment, 'view', 'tab') },
    id,
  );
  return {
    ...waiting,
    fragment,
    sandbox: { ...sandbox, start: filled(sandbox.start), fragment: filled(sandbox.fragment) },
  };
}

/** A link that names no collection means the open one. On a first visit it means the last one, as that was left. */
function completed(workspace: Workspace, link: Fragment): Fragment {
  if (isBuiltIn(link.data)) return addressed(workspace, link, link.data);
  if (link.project && !(link.content && listedFor(workspace, link)))
    return patch(link, { data: COURSE, kept: undefined });
  if (link.data && link.data !== OWN_PREFIX) return link;
  const id = idFor(workspace, workspace.fragment) ?? lastShown(workspace, library(workspace))?.id ?? 'sample';
  const restores = isEmpty(workspace.fragment) && isEmpty(settingsOf(link)) && !isBuiltIn(id);
  const last = restores ? lastViewOf(workspace, id) : {};
  return addressed(workspace, { ...(isEmpty(link) ? last : settingsOf(last)), ...link }, id);
}

/** The state that a visit which began in a lesson goes on with afterwards. */
function afterLesson(workspace: Workspace, link: Fragment): Fragment {
  const id = idFor(workspace, link);
  const last = id === undefined ? {} : lastViewOf(workspace, id);
  const view = isBuiltIn(id) ? { ...last, ...hiddenSettings(link) } : last;
  return patch(
    { ...view, ...only(link, 'address') },
    { hidden: link.hidden, ...(link.lesson && { lesson: link.lesson }) },
  );
}

/** The screen of the story that is nearest to each stop of version 0.2.0's tour. */
const TOUR_STOPS = [
  'start',
  'cube',
  'mislead',
  'step-1',
  'step-2',
  'step-2',
  'step-3',
  'rank',
  'rank',
  'fill',
  'votes',
  'fill',
  'recall',
];

/** The screen of the story that a link opens, if any. The bare address opens it unless there is a collection to return to. */
function storyScreenOf(workspace: Workspace, link: Fragment): string | undefined {
  if (isEmpty(link)) return library(workspace).length === 0 ? 'start' : undefined;
  const stop = read(link, 'tour');
  if (stop === undefined || link.lesson !== undefined) return link.story;
  return TOUR_STOPS[Math.min(TOUR_STOPS.length, Math.max(1, stop)) - 1];
}

export function openStory(workspace: Workspace, story = 'start', stage?: string): Workspace {
  const fragment = patch({ story }, { stage });
  return { ...workspace, hasLinkEdits: false, sandbox: { start: fragment, fragment } };
}

export function followLink(workspace: Workspace, given: Fragment): Workspace {
  const link = completed(workspace, given);
  const before = workspace.fragment;
  const id = idFor(workspace, link);
  const isSame = id !== undefined && id === idFor(workspace, before);
  const listed = listedFor(workspace, link);
  const isOutdated = link.content !== undefined && link.content !== listed?.fingerprints[0];
  const next = { ...workspace, hasLinkEdits: true, linkHadOtherData: isOutdated ? listed?.id : undefined };
  const story = storyScreenOf(workspace, given);
  if (story !== undefined || link.tour !== undefined || link.stage === 'embed') {
    const fragment = isEmpty(before) ? afterLesson(workspace, link) : before;
    if (story !== undefined)
      return openStory({ ...workspace, fragment }, story, link.stage === 'present' ? link.stage : undefined);
    return { ...next, fragment, sandbox: { start: link, fragment: link, opened: link } };
  }
  const arrived = { ...next, fragment: link, sandbox: undefined };
  // A link without settings leaves those that are stored for its collection.
  if (isEmpty(settingsOf(link))) return rememberView(arrived, link);
  return rememberView(arrived, isSame ? before : undefined);
}

/**
 * Restores what follows from the rest of the workspace, and runs after every action. The address names the collection
 * as it is now, the edits on screen are those of its log, and a lesson has tags to play on.
 */
export function settle(workspace: Workspace): Workspace {
  const id = idFor(workspace);
  const { sandbox } = workspace;
  if (sandbox?.fragment.story !== undefined) return workspace;
  // The link's edits wait for its data.
  if (id === undefined) return { ...workspace, hasLinkEdits: true };
  if (sandbox?.fragment.tour !== undefined && !hasTags(workspace, id)) {
    const onSample = (state: Fragment) => addressed(workspace, patch(state, unset('edits')), 'sample');
    return {
      ...workspace,
      sandbox: { ...sandbox, start: onSample(sandbox.start), fragment: onSample(sandbox.fragment) },
    };
  }
  return showLog(withShown(workspace, addressed(workspace, shownFragment(workspace), id)));
}
