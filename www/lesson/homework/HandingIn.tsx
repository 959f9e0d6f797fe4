/** An assignment's last screen, where the student reviews their answers and saves them as a file. */
import { useState } from 'preact/hooks';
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
  const [saved, setSaved] = useState<string>();
  const answers = assignment.questions.map(({ id }) => answerOf(tables.value, student, id));
  const questionsWhere = (applies: (answer: (typeof answers)[number]) => unknown) => {
    const numbers = answers.flatMap((answer, index) => (applies(answer) ? String(index + 1) : []));
    const listed = new Intl.ListFormat('en').format(numbers);
    return numbers.length > 1 ? `Questions ${listed} are` : listed && `Question ${listed} is`;
  };
  const unfinished = questionsWhere(({ prediction, explanation }) => !prediction || !explanation?.trim());
  const unmeasured = questionsWhere(
    ({ prediction, explanation, run }) => prediction && explanation?.trim() && !run?.result,
  );
  const save = () => {
    const submission = submissionOf(tables.value, student, assignment);
    if (!isPackable(submission)) throw new Error('A hand-in holds at most 1 MB of text. Shorten your answers.');
    const file = handInFile(submission);
    download(file, file.name);
    setSaved(file.name);
  };
  const rename = (name: string) => tab.dispatch((workspace) => nameRespondent(workspace, { ...student, name }));
  return (
    <>
      {unfinished && <p class="note">{unfinished} unfinished.</p>}
      {unmeasured && (
        <p class="note">{unmeasured} without a result. Go back, and wait until the figure shows its result.</p>
      )}
      <button type="button" class="primary" onClick={() => attempt(save)}>
        Save my answers as a file
      </button>
      {saved && <p role="status">You saved {saved}. Your teacher has it only once you send it.</p>}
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
