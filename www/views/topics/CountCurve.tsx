import { dot, line, ruleY, text } from '@observablehq/plot';
import { Answer } from '../../components/Answer.tsx';
import { Chart } from '../../components/Chart.tsx';
import { fixed } from '../../components/format.ts';
import { useAnswer } from '../../state/answers.ts';

export function CountCurve({ current }: { current: number }) {
  const curve = useAnswer('curve', {}, { background: true });
  return (
    <Answer to={curve}>
      {({ points }) => {
        const now = points.filter(([topics]) => topics === current);
        const marks = [
          ruleY([0], { strokeOpacity: 0.3 }),
          line(points, { stroke: 'var(--accent)' }),
          dot(points, { fill: 'var(--accent)', r: 2.5 }),
          dot(now, { r: 6 }),
          text(now, { text: () => 'now', dy: 16 }),
        ];
        return (
          <figure>
            <Chart
              label={`Mean silhouette by number of topics: ${points.map(([topics, value]) => `${fixed(value)} at ${topics}`).join(', ')}`}
              inputs={[points, current]}
              options={() => ({
                height: 190,
                marginTop: 10,
                marginBottom: 36,
                x: { label: 'topics', ticks: Math.min(6, points.length - 1), tickFormat: 'd' },
                y: { label: null, grid: true, ticks: 4, nice: true },
                marks,
              })}
            />
            <figcaption>It tends to rise with any data, so “auto” compares it with that of shuffled tags.</figcaption>
          </figure>
        );
      }}
    </Answer>
  );
}
