/** An assignment's last screen, where the student reviews their answers and saves them as a file. */
import { download } from '../../components/download.ts';
import { Rename } from '../../components/Rename.tsx';
import { Scroller } from '../../components/Scroller.tsx';
import type { Assignment } from '../../route/lesson.ts';
import { isPackable } from '../../route/packing.ts';
import { attempt } from '../../state/activity.ts';
import { tab, tables } from '../../state/page.ts';
import { handInFile } from '../../views/class/file.ts';
import { NAME_LENGTH } from '../../views/class/NameForm.tsx';
import { answerOf, nameRespondent, type Respondent, submissionOf } from '../../workspace/homework.ts';
import { Answered } from './Answered.tsx';
import { AnsweringAs } from './Respondent.tsx';

interface Props {
  assignment: Assignment;
  student: Respondent;
}

export function HandingIn({ assignment, student }: Props) {
  const unfinished = assignment.questions.flatMap(({ id }, index) => {
    const { prediction, explanation, run } = answerOf(tables.value, student, id);
    return prediction && explanation?.trim() && run?.result ? [] : String(index + 1);
  });
  const save = () => {
    const submission = submissionOf(tables.value, student, assignment);
    if (!isPackable(submission)) throw new Error('A hand-in holds at most 1 MB of text. Shorten your answers.');
    const file = handInFile(submission);
    download(file, file.name);
  };
  const rename = (name: string) => tab.dispatch((workspace) => nameRespondent(workspace, { ...student, name }));
  return (
    <>
      {unfinished.length > 0 && (
        <p class="note">
          {unfinished.length > 1 ? 'Questions' : 'Question'} {new Intl.ListFormat('en').format(unfinished)}{' '}
          {unfinished.length > 1 ? 'are' : 'is'} unfinished.
        </p>
      )}
      <button type="button" class="primary" onClick={() => attempt(save)}>
        Save my answers as a file
      </button>
      <AnsweringAs student={student} />
      <Rename name={student.name} maxLength={NAME_LENGTH} onRename={rename} />
    </>
  );
}

export function Review({ assignment, student }: Props) {
  const { answers } = submissionOf(tables.value, student, assignment);
  return (
    <div class="review">
      <Scroller label="Your answers">
        {assignment.questions.map(({ id, title }, index) => (
          <section key={id}>
            <h3>
              {index + 1}. {title}
            </h3>
            <Answered answer={answers.find(({ stop }) => stop === id)} />
          </section>
        ))}
      </Scroller>
    </div>
  );
}
