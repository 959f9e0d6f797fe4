/** The part of the workspace that a project file holds besides its collection. */
import type { SavedState } from '../pkg/reader/tfc.js';
import { type Fragment, only, patch } from '../route/fragment.ts';
import { handInsOf, takeHandIns } from './classroom.ts';
import { appliedEdits, difference, logEdits } from './edits.ts';
import { storedPart } from './navigation.ts';
import { experimentsOf, keepExperiment, keepLists, listsOf } from './notebook.ts';
import { addTyped, typedTags } from './typed.ts';
import type { OpenCollection, Workspace } from './workspace.ts';

export function savedState(workspace: Workspace, collection: OpenCollection, fragment: Fragment): SavedState {
  const { tables } = workspace;
  const { id, name } = collection;
  return {
    name,
    settings: Object.entries(only(fragment, 'parameter')),
    view: Object.entries(patch(only(fragment, 'view', 'collection'), { hidden: fragment.hidden })),
    edits: appliedEdits(workspace, collection),
    typed: typedTags(tables.typed, collection),
    experiments: experimentsOf(tables, id).map(({ record, time }) => ({ record, time })),
    rankings: listsOf(tables, id).map(({ model, lists }) => [JSON.stringify(model), lists]),
    handIns: handInsOf(tables, id).map((handIn) => JSON.stringify(handIn)),
  };
}

/** The view and settings that the file was saved with. */
export function savedView({ view, settings }: SavedState): Fragment {
  const fragment: Fragment = Object.fromEntries([...view, ...settings]);
  return patch(storedPart(fragment), { hidden: fragment.hidden });
}

/** Adds a project file's work to a collection. Adding the same file again changes nothing. */
export function addSavedWork(workspace: Workspace, collection: OpenCollection, saved: SavedState): Workspace {
  const { id } = collection;
  const edits = difference(saved.edits, appliedEdits(workspace, collection));
  let next = addTyped(logEdits(workspace, collection, edits), collection, saved.typed);
  next = takeHandIns(
    next,
    id,
    saved.handIns.map((json) => JSON.parse(json)),
  );
  const records = new Set(experimentsOf(next.tables, id).map(({ record }) => record));
  for (const [index, { record, time }] of saved.experiments.entries()) {
    // A version 2 file has no times, so only the order can be kept.
    if (!records.has(record)) next = keepExperiment(next, id, record, time ?? next.time + index);
  }
  const digests = new Set(listsOf(next.tables, id).map(({ model }) => model.digest));
  for (const [json, lists] of saved.rankings) {
    const model = JSON.parse(json);
    if (!digests.has(model.digest)) next = keepLists(next, id, { model, lists });
  }
  return next;
}
