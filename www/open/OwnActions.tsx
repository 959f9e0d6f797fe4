import { forget } from '../library/library.ts';
import { saveProject } from '../library/project.ts';
import { attempt, notify } from '../state/activity.ts';
import { shownOwn, switchTo, wanted } from '../state/collection.ts';
import type { Entry } from '../state/entries.ts';
import { addressOf } from '../state/entries.ts';
import { fragment, go, update } from '../state/url.ts';

function forgetWithUndo(entry: Entry): Promise<void> {
  const state = fragment.value;
  return attempt(async () => {
    const restore = await forget(entry, () => switchTo('sample'));
    const undo = () => restore().then(() => go({ ...state, ...addressOf(entry) }));
    notify({ kind: 'info', text: `This browser has forgotten ${entry.name}.`, undo, key: entry.id });
  });
}

/** Forget is there even for a collection that can't be opened. */
export function OwnActions() {
  const own = shownOwn.value;
  const entry = wanted.value;
  return (
    <>
      {own && own.pictured.length > 0 && (
        <button type="button" onClick={() => update({ tagger: '' })}>
          Tag pictures
        </button>
      )}
      {own && (
        <button type="button" onClick={() => saveProject(own)}>
          Save project
        </button>
      )}
      {entry && (
        <button type="button" title="Remove this collection from this browser" onClick={() => forgetWithUndo(entry)}>
          Forget
        </button>
      )}
    </>
  );
}
