import { attempt, notify } from '../state/activity.ts';
import { isForgotten, named, page, tab } from '../state/page.ts';
import { type Listed, titleOf } from '../workspace/library.ts';
import { forget } from './collections.ts';
import { openOrAdd } from './importing.ts';
import { Picker } from './Picker.tsx';
import { saveProject } from './project.ts';

function forgetWithUndo(listed: Listed): Promise<void> {
  return attempt(async () => {
    const undo = await forget(tab, listed.id);
    notify({ kind: 'info', text: `This browser has forgotten ${titleOf(listed)}.`, undo, key: listed.id });
  });
}

/** The menu's actions on files. Forget is offered even for a collection that cannot be opened. */
export function FileActions() {
  const content = page.collection?.content;
  const listed = named.value;
  return (
    <>
      <Picker label="Open files" testId="open-files" onChosen={openOrAdd} />
      <Picker label="Open a folder" testId="open-folder" folder onChosen={openOrAdd} />
      {content && content.pictures.length > 0 && (
        <button type="button" onClick={() => page.update({ tagger: '' })}>
          Tag pictures
        </button>
      )}
      {content && (
        <button type="button" onClick={() => saveProject()}>
          Save project
        </button>
      )}
      {listed && !isForgotten(listed.id) && (
        <button type="button" title="Remove this collection from this browser" onClick={() => forgetWithUndo(listed)}>
          Forget
        </button>
      )}
    </>
  );
}
