import type { SubmittedAnswer } from '../../workspace/tables.ts';
import './homework.css';

/** One answer, as the student reviews it and as the teacher reads it. */
export function Answered({ answer }: { answer: SubmittedAnswer | undefined }) {
  if (!answer) return <p class="hint">No answer.</p>;
  const { prediction, explanation, settings, result } = answer;
  return (
    <div class="answered written">
      <p>
        <b>Prediction:</b> {prediction}
      </p>
      <p>
        <b>Explanation:</b> {explanation.trim() ? explanation : <i>none</i>}
      </p>
      <p class="hint">
        {settings} {result || 'There is no result.'}
      </p>
    </div>
  );
}
