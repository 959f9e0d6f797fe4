import { useMemo } from 'preact/hooks';
import { fixed, topicColour } from '../../components/format.ts';
import { useWidth } from '../../components/size.ts';
import type { TopicsView } from '../../pkg/model/tfc.js';
import { type Selection, selectTag } from './selection.ts';

const HEIGHT = 190;
const LEFT = 34;
const TOP = 8;
const BOTTOM = 34;

/** A bar for each tag, topic by topic, best first. Each topic is one outline, however many tags it has. */
export function SilhouettePlot({ view, selection }: { view: TopicsView; selection: Selection }) {
  const [host, width] = useWidth<HTMLElement>();
  const { order, silhouettes, cards } = view;
  const step = Math.max(0, width - LEFT) / order.length;
  const low = useMemo(() => Math.min(-0.1, Math.floor(silhouettes.reduce((a, b) => Math.min(a, b)) * 10) / 10), [view]);
  const y = (value: number) => TOP + ((1 - value) / (1 - low)) * (HEIGHT - TOP - BOTTOM);
  const shapes = useMemo(() => {
    let first = 0;
    return cards.map(({ topic, size }) => {
      const bars = order
        .slice(first, first + size)
        .map((tag) => `V${y(silhouettes[tag] ?? 0).toFixed(1)}h${step.toFixed(4)}`);
      const left = LEFT + first * step;
      first += size;
      return {
        number: topic.number,
        middle: left + (size * step) / 2,
        span: size * step,
        outline: `M${left} ${y(0)}${bars.join('')}V${y(0)}z`,
      };
    });
  }, [view, width]);
  const pick = (event: PointerEvent) => {
    const x = event.clientX - (host.current?.getBoundingClientRect().left ?? 0);
    selectTag(view.tags[order[Math.floor((x - LEFT) / step)] ?? -1]);
  };
  return (
    <figure ref={host} class="silhouettes">
      <svg
        width={width}
        height={HEIGHT}
        role="img"
        aria-label={`Silhouettes of all tags, by topic. Their mean is ${fixed(view.meanSilhouette, 3)}.`}
        onPointerUp={pick}
      >
        {[0, 0.5, 1].map((tick) => (
          <g key={tick} class="tick">
            <line x1={LEFT} x2={width} y1={y(tick)} y2={y(tick)} />
            <text x={LEFT - 6} y={y(tick) + 4} text-anchor="end">
              {tick}
            </text>
          </g>
        ))}
        {shapes.map(({ number, middle, span, outline }) => (
          <g key={number}>
            <path
              d={outline}
              fill={topicColour(number)}
              opacity={selection.topic === undefined || selection.topic === number ? 1 : 0.2}
            />
            {(selection.topic === undefined ? span >= 8 : selection.topic === number) && (
              <text x={middle} y={HEIGHT - (span < 18 && number % 2 ? 4 : 18)} text-anchor="middle">
                {number}
              </text>
            )}
          </g>
        ))}
        <line class="mean" x1={LEFT} x2={width} y1={y(view.meanSilhouette)} y2={y(view.meanSilhouette)} />
        {selection.tag !== undefined && (
          <circle
            cx={LEFT + (order.indexOf(selection.tag) + 0.5) * step}
            cy={y(silhouettes[selection.tag] ?? 0)}
            r={4}
          />
        )}
      </svg>
      <figcaption>
        One thin bar for each tag, grouped by topic number. The dashed line is the mean. Select a bar to open it.
      </figcaption>
    </figure>
  );
}
