import { useMemo } from 'preact/hooks';
import { fixed, topicColour } from '../../components/format.ts';
import { rem, unit, useWidth } from '../../components/size.ts';
import { thinned } from '../../components/thinned.ts';
import type { TopicsView } from '../../pkg/model/tfc.js';
import { useScene } from '../../state/scene.ts';
import { type Selection, selectingTag } from './selection.ts';

const HEIGHT = 384;
const BOTTOM = 18;
const LINE = 10.5;
/** More would be thinner than a pixel, and slow to draw. */
const MOST_BARS = 2000;

/** A bar for each tag, topic by topic, best first. Each topic is one outline, however many tags it has. */
export function SilhouettePlot({ view, selection }: { view: TopicsView; selection: Selection }) {
  const { update } = useScene();
  const [host, width] = useWidth<HTMLElement>();
  const { order, silhouettes, cards } = view;
  const step = (HEIGHT - BOTTOM) / order.length;
  const low = useMemo(() => Math.min(-0.1, Math.floor(silhouettes.reduce((a, b) => Math.min(a, b)) * 10) / 10), [view]);
  const x = (value: number) => ((value - low) / (1 - low)) * (width - 6);
  const shapes = useMemo(() => {
    let [first, named] = [0, -LINE];
    return cards.map(({ topic, size }) => {
      const drawn = thinned(order.slice(first, first + size), (MOST_BARS * size) / order.length);
      const thickness = ((step * size) / drawn.length).toFixed(4);
      const bars = drawn.map((tag) => `H${x(silhouettes[tag] ?? 0).toFixed(1)}v${thickness}`);
      const [top, middle] = [first * step, (first + size / 2) * step];
      const hasRoom = middle - named >= LINE;
      [first, named] = [first + size, hasRoom ? middle : named];
      return { topic, middle, hasRoom, outline: `M${x(0)} ${top}${bars.join('')}H${x(0)}z` };
    });
  }, [view, width]);
  const pick = (event: PointerEvent) => {
    const y = event.clientY - (host.current?.getBoundingClientRect().top ?? 0);
    update(selectingTag(view.tags[order[Math.floor(y / unit.value / step)] ?? -1]));
  };
  const rule = (value: number) => ({ x1: x(value), x2: x(value), y2: HEIGHT - BOTTOM });
  return (
    <figure ref={host} class="silhouettes">
      <svg
        viewBox={`0 0 ${width} ${HEIGHT}`}
        style={{ height: rem(HEIGHT) }}
        role="img"
        aria-label={`Silhouettes of all tags, by topic. Their mean is ${fixed(view.meanSilhouette, 3)}.`}
        onPointerUp={pick}
      >
        {[0, 0.5, 1].map((tick) => (
          <g key={tick} class="tick">
            <line {...rule(tick)} />
            <text x={x(tick)} y={HEIGHT - 4} text-anchor="middle">
              {tick}
            </text>
          </g>
        ))}
        {shapes.map(({ topic: { number, label }, middle, hasRoom, outline }) => (
          <g key={number}>
            <path d={outline} fill={topicColour(number)} opacity={(selection.topic ?? number) === number ? 1 : 0.2} />
            {(selection.topic === undefined ? hasRoom : selection.topic === number) && (
              <text x={width - 9} y={Math.max(9, middle + 4)} text-anchor="end">
                {label.split(', ')[0]} {number}
              </text>
            )}
          </g>
        ))}
        <line class="mean" {...rule(view.meanSilhouette)} />
        {selection.tag !== undefined && (
          <circle cx={x(silhouettes[selection.tag] ?? 0)} cy={(order.indexOf(selection.tag) + 0.5) * step} r={4} />
        )}
      </svg>
      <figcaption>
        A thin bar for each tag: the longer, the better it fits its topic. The dashed line is the mean.
      </figcaption>
    </figure>
  );
}
