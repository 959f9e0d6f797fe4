/** Who is answering. Several students may share a device. */
import { plural } from '../../components/format.ts';
import type { Assignment } from '../../route/lesson.ts';
import { tab, tables } from '../../state/page.ts';
import { NameForm } from '../../views/class/NameForm.tsx';
import {
  addRespondent,
  ownerOf,
  type Respondent,
  removeRespondent,
  respondentsOf,
  submissionOf,
  switchRespondent,
} from '../../workspace/homework.ts';

export function AskName({ assignment }: { assignment: Assignment }) {
  const owner = ownerOf(assignment);
  return (
    <NameForm
      onStart={(name) => tab.dispatch((workspace) => addRespondent(workspace, owner, name))}
      earlier={respondentsOf(tables.value, owner).map((student) => ({
        ...student,
        summary: plural(submissionOf(tables.value, student, assignment).answers.length, 'answer'),
        resume: (workspace) => switchRespondent(workspace, owner, student.id),
        remove: (workspace) => removeRespondent(workspace, student),
      }))}
    />
  );
}

export function AnsweringAs({ student: { owner, name } }: { student: Respondent }) {
  return (
    <p class="hint">
      You are answering as {name}.{' '}
      <button
        type="button"
        class="link"
        onClick={() => tab.dispatch((workspace) => switchRespondent(workspace, owner))}
      >
        Change student
      </button>
    </p>
  );
}
