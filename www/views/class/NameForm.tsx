import { tidyName } from '../../components/Rename.tsx';
import { notify } from '../../state/activity.ts';
import { tab } from '../../state/page.ts';
import type { Reducer } from '../../workspace/workspace.ts';

export const NAME_LENGTH = 40;

interface Props {
  onStart(name: string): void;
  /** The students who have used this device. `summary` follows the name, and says how much they have done. */
  earlier: { id: string; name: string; summary: string; resume: Reducer; remove: Reducer }[];
}

/** Asks a new student's name, and lets an earlier student take up or delete their work. */
export function NameForm({ onStart, earlier }: Props) {
  const start = (event: SubmitEvent) => {
    event.preventDefault();
    const name = tidyName(String(new FormData(event.currentTarget as HTMLFormElement).get('name')));
    if (name) onStart(name);
  };
  const deleteWork = ({ id, name, remove }: Props['earlier'][number]) => {
    const undo = tab.dispatch(remove);
    const text = `${name}’s work is deleted from this device.`;
    notify({ kind: 'info', text, key: id, undo: () => tab.dispatch(undo) });
  };
  return (
    <form class="name-form" onSubmit={start}>
      <label class="stacked">
        Your name
        <input type="text" name="name" required maxLength={NAME_LENGTH} autocomplete="given-name" />
      </label>
      <button type="submit" class="primary">
        Start
      </button>
      {earlier.map((student) => (
        <div key={student.id} class="row">
          <button type="button" class="grow" onClick={() => tab.dispatch(student.resume)}>
            Go on as {student.name}, with {student.summary}
          </button>
          <button type="button" class="link" onClick={() => deleteWork(student)}>
            Delete
          </button>
        </div>
      ))}
    </form>
  );
}
