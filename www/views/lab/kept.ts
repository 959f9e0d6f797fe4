/** The experiments and outside models that are kept with the collection on screen. */
import { notify } from '../../state/activity.ts';
import { page, tab, tables } from '../../state/page.ts';
import { experimentsOf, keepExperiment, listsOf } from '../../workspace/notebook.ts';
import { remove } from '../../workspace/workspace.ts';

export const keptExperiments = () => experimentsOf(tables.value, page.collection?.id ?? '');
export const outsideModels = () => listsOf(tables.value, page.collection?.id ?? '');

/** Returns the function that keeps a record with the present collection. In a lesson, it keeps nothing. */
export function recordKeeper(): (record: string) => void {
  const [owner, { sandbox }] = [page.collection?.id, tab.workspace.peek()];
  return (record) => void (owner && !sandbox && tab.dispatch((workspace) => keepExperiment(workspace, owner, record)));
}

export function removeKept(kind: 'experiment' | 'lists', id: string, name: string): void {
  const owner = page.collection?.id ?? '';
  const undo = tab.dispatch((workspace) => remove(workspace, kind, owner, id));
  notify({ kind: 'info', text: `${name} was removed.`, key: id, about: owner, undo: () => tab.dispatch(undo) });
}
