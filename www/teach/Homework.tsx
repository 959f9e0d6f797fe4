/** An assignment as the teacher sees it: its link, and the answers by student and question. */
import { Dialog } from '../components/Dialog.tsx';
import { download } from '../components/download.ts';
import { Scroller } from '../components/Scroller.tsx';
import { Caption } from '../lesson/Caption.tsx';
import { Answered } from '../lesson/homework/Answered.tsx';
import type { Assignment } from '../route/lesson.ts';
import { tables } from '../state/page.ts';
import { handInsOf } from '../workspace/classroom.ts';
import { ownerOf } from '../workspace/homework.ts';
import type { AnyHandIn, Submission } from '../workspace/tables.ts';
import { answerIn, answersCsv, type Column, columnsOf } from './answerTable.ts';
import { Collect, useDistinctNames, useRoster } from './Collect.tsx';
import { showDialog } from './dialog.ts';
import { LessonLink } from './links.tsx';

function Cell({ student, column }: { student: Submission; column: Column }) {
  const answer = answerIn(student, column);
  return (
    <td>
      {answer && answer.question !== column.question && (
        <p class="note">This answers another wording: “{answer.question}”</p>
      )}
      <Answered answer={answer} />
    </td>
  );
}

/** `link` is the assignment's value of the key `lesson`. */
export function Homework({ assignment, link }: { assignment: Assignment; link: string }) {
  const owner = ownerOf(assignment);
  const handedIn = handInsOf(tables.value, owner).filter((handIn) => 'answers' in handIn);
  const names = useDistinctNames(handedIn);
  const students = handedIn
    .map((student, index) => ({ ...student, name: names[index] ?? student.name }))
    .sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  const roster = useRoster(owner, students);
  const columns = columnsOf(assignment, students);
  const mismatch = (handIn: AnyHandIn) => {
    if ('tagged' in handIn) return 'did the class exercise';
    return handIn.assignment === assignment.id ? undefined : `answered another assignment, “${handIn.title}”`;
  };
  const save = () => download(new Blob([answersCsv(columns, students)], { type: 'text/csv' }), 'answers.csv');
  return (
    <Dialog title={assignment.title} wide onClose={() => showDialog()}>
      <div class="halves">
        <section>
          <h3>1. Students open this</h3>
          <LessonLink lesson={assignment} link={link} />
        </section>
        <section class="hand-ins">
          <h3>2. They hand in a file</h3>
          <Collect owner={owner} mismatch={mismatch} />
        </section>
      </div>
      <div class="row roster">
        <h3>
          3. Their answers <small>{roster.heading}</small>
        </h3>
        {students.length > 0 && (
          <button type="button" class="primary" onClick={save}>
            Save as CSV
          </button>
        )}
        {roster.buttons}
      </div>
      {students.length > 0 && (
        <Scroller label="The answers">
          <table class="answers">
            <thead>
              <tr>
                <th scope="col">Student</th>
                {columns.map(({ id, heading, question }) => (
                  <th key={id} scope="col">
                    <b>{heading}</b>
                    <Caption text={question} isLive={false} />
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {students.map((student) => (
                <tr key={student.id}>
                  <th scope="row">
                    {student.name} {roster.removeButton(student)}
                  </th>
                  {columns.map((column) => (
                    <Cell key={column.id} student={student} column={column} />
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </Scroller>
      )}
    </Dialog>
  );
}
