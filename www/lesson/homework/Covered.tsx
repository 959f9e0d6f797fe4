/** Keeps a homework question's figure covered until there is a prediction. */
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Question } from '../../route/lesson.ts';
import { tables } from '../../state/page.ts';
import { answerOf, type Respondent } from '../../workspace/homework.ts';
import { Recorder } from './Recorder.tsx';

interface Props {
  student: Respondent | undefined;
  asked: Question;
  children: ComponentChildren;
}

export function CoveredForStudent({ student, asked, children }: Props) {
  if (!student || answerOf(tables.value, student, asked.id).prediction === undefined)
    return <p class="covered">The figure appears once you commit your prediction.</p>;
  return (
    <>
      <Recorder student={student} asked={asked} />
      {children}
    </>
  );
}

/** In a presentation the class predicts aloud, and the teacher uncovers the figure. */
export function CoveredForClass({ children }: Pick<Props, 'children'>) {
  const [isShown, setShown] = useState(false);
  if (isShown) return <>{children}</>;
  return (
    <div class="covered">
      <button type="button" class="primary" onClick={() => setShown(true)}>
        Show the figure
      </button>
    </div>
  );
}
