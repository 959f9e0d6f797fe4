/** The lessons that were written in this browser. Each stop is a row, so two tabs can work on one lesson. */
import type { Lesson, Stop } from '../route/lesson.ts';
import { liveRows, type Tables, valueAt } from './tables.ts';
import { append, newId, put, remove, type Workspace } from './workspace.ts';

export type DraftStop = Stop & { id: string; order: number };

export interface Draft extends Lesson {
  id: string;
  stops: DraftStop[];
}

/** The preference that holds the id of the draft to which views are being added. */
export const WRITING = 'writing';

export const draftsIn = (tables: Tables): Draft[] =>
  liveRows(tables.lesson).map(({ owner, value }) => ({
    ...value,
    id: owner,
    stops: liveRows(tables.stop, owner)
      .map(({ id, value }) => ({ ...value, id }))
      .sort((a, b) => a.order - b.order),
  }));

const draftWith = (tables: Tables, id: string | undefined) => draftsIn(tables).find((draft) => draft.id === id);
export const openDraft = (tables: Tables): Draft | undefined =>
  draftWith(tables, valueAt(tables, 'preference', '', WRITING));

/** Without an id, writing ends. */
export const editDraft = (workspace: Workspace, id?: string): Workspace =>
  id ? put(workspace, 'preference', '', WRITING, id) : remove(workspace, 'preference', '', WRITING);

export function addStops(workspace: Workspace, id: string, stops: Stop[]): Workspace {
  const last = draftWith(workspace.tables, id)?.stops.at(-1)?.order ?? 0;
  return append(
    workspace,
    'stop',
    id,
    stops.map((stop, index) => ({ ...stop, order: last + 1 + index })),
  );
}

export function createDraft(workspace: Workspace, { title, stops }: Lesson): Workspace {
  const id = newId(workspace, 'lesson');
  return editDraft(addStops(put(workspace, 'lesson', id, '', { title }), id, stops), id);
}

export function changeStop(workspace: Workspace, draft: string, id: string, changes: Partial<DraftStop>): Workspace {
  const stop = valueAt(workspace.tables, 'stop', draft, id);
  return stop ? put(workspace, 'stop', draft, id, { ...stop, ...changes }) : workspace;
}

/** Moves a stop past its neighbour. Only its own row changes, so another tab's work on the neighbour is safe. */
export function moveStop(workspace: Workspace, draft: string, id: string, direction: -1 | 1): Workspace {
  const stops = draftWith(workspace.tables, draft)?.stops ?? [];
  const index = stops.findIndex((stop) => stop.id === id);
  const [passed, next] = [stops[index + direction], stops[index + 2 * direction]];
  if (!passed) return workspace;
  return changeStop(workspace, draft, id, {
    order: (passed.order + (next?.order ?? passed.order + 2 * direction)) / 2,
  });
}
