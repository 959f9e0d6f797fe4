import { dot, line, ruleY, text } from '@observablehq/plot';
import { Answer } from '../../components/Answer.tsx';
import { Chart } from '../../components/Chart.tsx';
import { fixed } from '../../components/format.ts';
import { useAnswer } from '../../state/answers.ts';
import { Clustered } from './Clustered.tsx';

function Curve({ now }: { now: [number, number] }) {
  return (
    <Answer to={useAnswer('curve', {}, { background: true })}>
      {({ points }) => (
        <figure class="column">
          <Chart
            label={`Mean silhouette by number of topics: ${points.map(([topics, value]) => `${fixed(value)} at ${topics}`).join(', ')}`}
            height={210}
            inputs={[points, ...now]}
            options={() => ({
              marginTop: 26,
              marginBottom: 36,
              x: { label: 'Number of topics', ticks: Math.min(6, points.length - 1), tickFormat: 'd' },
              y: { label: 'Mean silhouette', grid: true, ticks: 4, nice: true },
              marks: [
                ruleY([0], { strokeOpacity: 0.3 }),
                line(points, { stroke: 'var(--step-2)' }),
                dot(points, { fill: 'var(--step-2)', r: 2.5 }),
                dot([now], { r: 6 }),
                text([now], { text: () => 'now', dy: 16 }),
              ],
            })}
          />
          <figcaption>
            The curve tends to rise with any data, so the automatic choice compares it with that of shuffled tags.
          </figcaption>
        </figure>
      )}
    </Answer>
  );
}

export function CountCurve() {
  return <Clustered>{({ view }) => <Curve now={[view.cards.length, view.meanSilhouette]} />}</Clustered>;
}
