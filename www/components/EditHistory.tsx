import { useComputed } from '@preact/signals';
import { notify } from '../state/activity.ts';
import { takeBackEdits } from '../state/editing.ts';
import { useScene } from '../state/scene.ts';
import { applyEditsSetAside, discardEditsSetAside, editsSetAside } from '../workspace/edits.ts';
import { plural } from './format.ts';

/** Offers the edits that the reader made in a lesson, or before following a link that has others. */
function EditsSetAside() {
  const { workspace, dispatch } = useScene();
  const number = useComputed(() => editsSetAside(workspace.value).length).value;
  if (number === 0) return null;
  const discard = () => {
    const undo = dispatch(discardEditsSetAside);
    notify({ kind: 'info', text: `Discarded ${plural(number, 'earlier edit')}.`, undo: () => dispatch(undo) });
  };
  return (
    <div class="edit-history">
      <span>
        {plural(number, 'earlier edit')} {number === 1 ? 'is' : 'are'} not in use.
      </span>
      <button type="button" class="small" onClick={() => dispatch(applyEditsSetAside, 'push')}>
        Apply
      </button>
      <button type="button" class="small" onClick={discard}>
        Discard
      </button>
    </div>
  );
}

/** Undo for every kind of edit. */
export function EditHistory() {
  const scene = useScene();
  const made = plural(scene.edits.length, 'edit');
  return (
    <>
      {scene.edits.length > 0 && (
        <div class="edit-history">
          <span>{made}</span>
          <button type="button" class="small" onClick={() => takeBackEdits(scene, (all) => all.slice(-1))}>
            Undo
          </button>
          <button type="button" class="small" onClick={() => takeBackEdits(scene, (all) => all, `Removed ${made}.`)}>
            Undo all
          </button>
        </div>
      )}
      <EditsSetAside />
    </>
  );
}
