import { changeEdits } from '../state/editing.ts';
import { linkEdits } from '../state/subject.ts';
import { plural } from './format.ts';

/** Undo for every kind of edit. */
export function EditHistory() {
  const made = linkEdits.value;
  if (made.length === 0) return null;
  return (
    <div class="edit-history">
      <span>{plural(made.length, 'edit')}</span>
      <button type="button" class="small" onClick={() => changeEdits((all) => all.slice(0, -1))}>
        Undo
      </button>
      <button type="button" class="small" onClick={() => changeEdits(() => [])}>
        Undo all
      </button>
    </div>
  );
}
