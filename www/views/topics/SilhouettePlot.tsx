import { useMemo } from 'preact/hooks';
import { Exhibit } from '../../components/Exhibit.tsx';
import { fixed, topicColour } from '../../components/format.ts';
import { rem, unit, useIsBoxed, useSize } from '../../components/size.ts';
import { thinned } from '../../components/thinned.ts';
import { useScene } from '../../state/scene.ts';
import { Clustered, SelectedTag, type Shown } from './Clustered.tsx';
import { selectingTag } from './selection.ts';

const HEIGHT = 440;
const BOTTOM = 18;
const LINE = 13;
/** More would be thinner than a pixel, and slow to draw. */
const MOST_BARS = 2000;

/** A bar for each tag, topic by topic, best first. Each topic is one outline, however many tags it has. */
function Plot({ view, selection }: Shown) {
  const { update } = useScene();
  const [host, width, height] = useSize<HTMLDivElement>(HEIGHT);
  // In the workbench, the map beside it names the topics.
  const isLabelled = useIsBoxed();
  const { order, silhouettes, cards } = view;
  const step = (height - BOTTOM) / order.length;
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
  }, [view, width, height]);
  const pick = (event: PointerEvent) => {
    const y = event.clientY - (host.current?.getBoundingClientRect().top ?? 0);
    update(selectingTag(view.tags[order[Math.floor(y / unit.value / step)] ?? -1]));
  };
  const rule = (value: number) => ({ x1: x(value), x2: x(value), y2: height - BOTTOM });
  return (
    <div ref={host} class="silhouettes fills">
      <svg
        viewBox={`0 0 ${width} ${height}`}
        style={{ height: rem(height) }}
        role="img"
        aria-label={`Silhouettes of all tags, by topic. Their mean is ${fixed(view.meanSilhouette, 3)}.`}
        onPointerUp={pick}
      >
        {[0, 0.5, 1].map((tick) => (
          <g key={tick} class="tick">
            <line {...rule(tick)} />
            <text x={x(tick)} y={height - 4} text-anchor="middle">
              {tick}
            </text>
          </g>
        ))}
        {shapes.map(({ topic: { number, label }, middle, hasRoom, outline }) => (
          <g key={number}>
            <path d={outline} fill={topicColour(number)} opacity={(selection.topic ?? number) === number ? 1 : 0.2} />
            {(selection.topic === undefined ? isLabelled && hasRoom : selection.topic === number) && (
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
    </div>
  );
}

export function Silhouettes() {
  const isBoxed = useIsBoxed();
  const caption = 'A longer bar fits its topic better.';
  return (
    <Exhibit name="silhouettes" title="Every tag’s silhouette">
      <Clustered>
        {(shown) => (
          <>
            <h2>
              Every tag’s silhouette <small>mean {fixed(shown.view.meanSilhouette, 3)}</small>
            </h2>
            <Plot {...shown} />
            {isBoxed ? (
              <SelectedTag {...shown}>Each thin bar is a tag. {caption}</SelectedTag>
            ) : (
              <p class="hint">{caption}</p>
            )}
          </>
        )}
      </Clustered>
    </Exhibit>
  );
}
