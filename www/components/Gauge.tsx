/** Recall on a held-out split beside a simple rival's, with a trail of the latest settings. */

import { useEffect, useState } from 'preact/hooks';
import { activeStages } from '../engine/jobs.ts';
import type { Gauge as Reading } from '../pkg/model/tfc.js';
import { type Patch, parseChanges, unset } from '../route/fragment.ts';
import { useAnswer } from '../state/answers.ts';
import { MANY_USERS, modelNamed, type Scene, useScene } from '../state/scene.ts';
import { settingInWords } from '../state/words.ts';
import { Exhibit } from './Exhibit.tsx';
import type { FigureSpec } from './Figure.tsx';
import { percent } from './format.ts';
import { rem, useIsBoxed, useSize } from './size.ts';
import { Term } from './Term.tsx';

/** The dials must have been still for this long. */
const STILL_MS = 700;
/** Larger data is measured on request, since a fit then takes seconds and much memory. */
const MOST_TRIPLETS = 200_000;
const TRAIL = 8;
const [HEIGHT, LEFT, BOTTOM] = [104, 38, 18];
const LEGEND =
  'Each dot is a setting that was tried, and its bar is a 95% confidence interval. The dashed line is a tag search.';

interface Mark extends Reading {
  state: Patch;
}

/** Each scene's marks outlast the gauge, which is drawn anew in every view. */
const trails = new WeakMap<Scene, { data: string; marks: Mark[] }>();

export const forgetTrail = (scene: Scene): boolean => trails.delete(scene);

function extended(scene: Scene, state: Patch, reading: Reading | undefined): Mark[] {
  const data = JSON.stringify([scene.collection?.id, scene.edits, scene.typed]);
  const trail = trails.get(scene);
  const earlier = trail?.data === data ? trail.marks : [];
  const others = earlier.filter((mark) => JSON.stringify(mark.state) !== JSON.stringify(state));
  const marks = reading ? [...others, { ...reading, state }].slice(-TRAIL) : earlier;
  trails.set(scene, { data, marks });
  return marks;
}

const wordsOf = ({ model, ...settings }: Patch): string => {
  const changed = Object.entries(settings).map(([name, value = '']) => settingInWords([name, value]));
  return `${modelNamed(model ?? 'tfc')?.title} with ${changed.join(' and ') || 'the default settings'}`;
};

/** The top of the axis: a multiple of 10%, so that it seldom moves. */
const ceilingOf = (marks: Mark[]) =>
  Math.min(1, Math.ceil(10 * Math.max(0.1, ...marks.flatMap(({ model, rival }) => [model[2], rival[2]]))) / 10);

function Trail({ marks }: { marks: Mark[] }) {
  const { settings, update } = useScene();
  const [host, width, height] = useSize<HTMLDivElement>(HEIGHT);
  const rival = marks.at(-1)?.rival;
  const most = ceilingOf(marks);
  const x = (index: number) => LEFT + ((index + 0.5) * (width - LEFT)) / TRAIL;
  const y = (recall: number) => height - BOTTOM - (Math.min(most, Math.max(0, recall)) / most) * (height - BOTTOM - 8);
  const goBack = (state: Patch) => update(parseChanges({ ...unset(...settings.map(([name]) => name)), ...state }));
  return (
    <div class="trail fills" ref={host}>
      {width > LEFT && height > BOTTOM + 8 && (
        <svg viewBox={`0 0 ${width} ${height}`} width={rem(width)} height={rem(height)} aria-hidden="true">
          {rival && (
            <g class="rival">
              <rect x={LEFT} y={y(rival[2])} width={width - LEFT} height={y(rival[1]) - y(rival[2])} opacity={0.12} />
              <path d={`M${LEFT} ${y(rival[0])}H${width}`} stroke="currentColor" stroke-dasharray="4 3" />
            </g>
          )}
          <path d={`M${LEFT} ${y(most)}V${y(0)}H${width}`} fill="none" stroke="var(--edge)" />
          <g class="axis">
            {(rival ? [0, most] : [0]).map((tick) => (
              <text key={tick} x={LEFT - 5} y={y(tick) + 4} text-anchor="end">
                {percent(tick)}
              </text>
            ))}
            <text x={(LEFT + width) / 2} y={height - 3} text-anchor="middle">
              Settings tried →
            </text>
          </g>
          <g class="own" stroke="currentColor">
            <polyline
              points={marks.map(({ model }, index) => `${x(index)},${y(model[0])}`).join(' ')}
              fill="none"
              opacity={0.35}
            />
            {marks.map(({ model, state }, index) => (
              <g key={JSON.stringify(state)} opacity={index === marks.length - 1 ? 1 : 0.45}>
                <path d={`M${x(index)} ${y(model[1])}V${y(model[2])}`} />
                <circle cx={x(index)} cy={y(model[0])} r={3.5} />
              </g>
            ))}
          </g>
        </svg>
      )}
      {marks.slice(0, -1).map(({ model, state }, index) => (
        <button
          key={JSON.stringify(state)}
          type="button"
          class="bare"
          style={{ left: rem(x(index)) }}
          title={`Go back to ${wordsOf(state)}, which found ${percent(model[0])}`}
          onClick={() => goBack(state)}
        />
      ))}
    </div>
  );
}

function Recall({ of }: { of: Reading['model'] | undefined }) {
  if (!of) return <b>…</b>;
  return <b title={`The 95% confidence interval is ${percent(of[1])} to ${percent(of[2])}.`}>{percent(of[0])}</b>;
}

export function Gauge() {
  const scene = useScene();
  const { isPublished, isSimulated, route, settings } = scene;
  const state = {
    model: route.model === 'tfc' ? undefined : route.model,
    ...Object.fromEntries(settings),
  };
  const identity = JSON.stringify([state, scene.subject]);
  const [settled, settle] = useState<string>();
  const data = useAnswer('data', {}).value;
  const copies = useAnswer('spreading', isPublished ? {} : undefined).value?.copies ?? 0;
  const isLarge = !data || data.report.kept > MOST_TRIPLETS || data.users > MANY_USERS || copies > 10 * MOST_TRIPLETS;
  const isIdle = activeStages.value.length === 0;
  useEffect(() => {
    const timer = isIdle && !isLarge ? setTimeout(() => settle(identity), STILL_MS) : undefined;
    return () => clearTimeout(timer);
  }, [identity, isIdle, isLarge]);
  const asked = useAnswer('gauge', settled === identity ? {} : undefined, { background: true, unobtrusive: true });
  const reading = asked.stale ? undefined : asked.value;
  const marks = extended(scene, state, reading);
  const isBoxed = useIsBoxed();
  return (
    <Exhibit
      name="gauge"
      title={GAUGE.title}
      class="controls gauge"
      about={isBoxed ? undefined : `Recall is the share of hidden pictures that reach the top 10. ${LEGEND}`}
    >
      <h2>Does it help? {isSimulated && <small>Simulated users</small>}</h2>
      {asked.refusal ? (
        <p class="hint">{asked.refusal}</p>
      ) : (
        <>
          <p class="axis-title">
            <Term of="recall">Hidden pictures found</Term>
            {isBoxed && ' in the top 10 (recall)'}
          </p>
          <Trail marks={marks} />
          <p class="gauge-key" data-testid="gauge">
            <span class="own">
              Model <Recall of={reading?.model} />
            </span>
            <span class="rival">
              Tag search <Recall of={(reading ?? marks.at(-1))?.rival} />
            </span>
          </p>
          {reading?.caveats.map((caveat) => (
            <p key={caveat} class="hint">
              {caveat}
            </p>
          ))}
          {isLarge && settled !== identity && (
            <button type="button" class="small" onClick={() => settle(identity)}>
              Measure it
            </button>
          )}
          {isBoxed && <p class="hint">{LEGEND}</p>}
        </>
      )}
    </Exhibit>
  );
}

export const GAUGE: FigureSpec = {
  title: 'Recall as the dials move',
  Component: Gauge,
  dials: ['user_rank', 'propagation_strength', 'topics', 'user_blur', 'image_blur', 'tag_blur'],
};
