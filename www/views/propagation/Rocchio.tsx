import { Formula } from '../../components/Formula.tsx';
import { useIsBoxed } from '../../components/size.ts';
import type { RoundView } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';
import { About, Feedback } from './Feedback.tsx';

function useSettings() {
  const { stepsModel } = useScene();
  return new Map(useAnswer('values', {}, { about: { model: stepsModel } }).value?.settings);
}

/** Equation 1, with the marks of one round. */
export function Equation({ round }: { round: RoundView }) {
  const settings = useSettings();
  const pull = settings.get('lambda_positive') ?? '';
  const push = settings.get('lambda_negative') ?? '';
  const positives = round.neighbours.filter((neighbour) => neighbour.positive).length;
  const negatives = round.neighbours.length - positives;
  const sums = (term: string) =>
    String.raw`${pull}\sum_{${positives}\text{ positives}}${term} - ${push}\sum_{${negatives}\text{ negatives}}${term}`;
  const move =
    settings.get('rocchio') === 'literal'
      ? sums('d')
      : String.raw`\frac{${sums('(d-q)')}}{1 + ${pull}\cdot ${positives} + ${push}\cdot ${negatives}}`;
  return <Formula tex={String.raw`q \leftarrow q + ${move}`} />;
}

export function Rocchio() {
  const isBoxed = useIsBoxed();
  const isLiteral = useSettings().get('rocchio') === 'literal';
  return (
    <Feedback>
      {({ view, round }) => (
        <div class="column rocchio">
          {isBoxed && <About view={view}>How the query moves (equation 1)</About>}
          <p class="hint">After each round, the query q moves toward the descriptors d of the positive pictures:</p>
          <Equation round={round} />
          <p class="hint">
            {isLiteral
              ? 'This is the formula as the paper prints it. With no division, q can grow without bound.'
              : 'The paper prints this formula without the division, which lets q grow without bound.'}
          </p>
        </div>
      )}
    </Feedback>
  );
}
