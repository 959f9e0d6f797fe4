/** A homework question's form: the student predicts, commits, runs the figure, and explains. */
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Question } from '../../route/lesson.ts';
import { tab, tables } from '../../state/page.ts';
import {
  answerOf,
  commitPrediction,
  type Respondent,
  reopenPrediction,
  typeExplanation,
  typePrediction,
} from '../../workspace/homework.ts';
import { AnsweringAs } from './Respondent.tsx';

function Field({ label, text = '', onType }: { label: string; text?: string; onType(text: string): void }) {
  return (
    <label class="stacked">
      {label}
      <textarea rows={3} value={text} onInput={(event) => onType(event.currentTarget.value)} />
    </label>
  );
}

interface Props {
  student: Respondent;
  asked: Question;
  onCommit(): void;
  /** What is shown only once the prediction is committed. */
  children: ComponentChildren;
}

export function AnswerForm({ student, asked, onCommit, children }: Props) {
  const { question, draft, prediction, explanation, run } = answerOf(tables.value, student, asked.id);
  const committed = useRef<HTMLParagraphElement>(null);
  const isCommitting = useRef(false);
  // The button that had the focus is gone. Focusing the next box would raise a phone's keyboard over the figure.
  useLayoutEffect(() => {
    if (isCommitting.current) committed.current?.focus({ preventScroll: true });
    isCommitting.current = false;
  });
  const commit = () => {
    isCommitting.current = true;
    tab.dispatch((workspace) => commitPrediction(workspace, student, asked));
    onCommit();
  };
  if (prediction === undefined) {
    return (
      <>
        <Field
          label="Your prediction, which is final once you commit it"
          text={draft}
          onType={(text) => tab.dispatch((workspace) => typePrediction(workspace, student, asked, text))}
        />
        <button type="button" class="primary" disabled={!draft?.trim()} onClick={commit}>
          Commit it, and show the figure
        </button>
        <AnsweringAs student={student} />
      </>
    );
  }
  return (
    <>
      <p ref={committed} tabIndex={-1} class="written">
        <b>You predicted:</b> {prediction}
      </p>
      {question !== asked.question && (
        <p class="note">
          The question has changed since then. It read: “{question}”{' '}
          <button
            type="button"
            class="link"
            onClick={() => tab.dispatch((workspace) => reopenPrediction(workspace, student, asked))}
          >
            Predict again
          </button>
        </p>
      )}
      <Field
        label="Try it in the figure. What happened, and why?"
        text={explanation}
        onType={(text) => tab.dispatch((workspace) => typeExplanation(workspace, student, asked, text))}
      />
      {run && (
        <p class="hint written" data-testid="recorded">
          Handed in with your answer: {run.settings} {run.result || 'There is no result yet.'}
        </p>
      )}
      {children}
      <AnsweringAs student={student} />
    </>
  );
}
