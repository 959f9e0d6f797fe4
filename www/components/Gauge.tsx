/** Recall on a held-out split beside a simple rival's, with a trail of the latest settings. */

import { useEffect, useState } from 'preact/hooks';
import { activeStages } from '../engine/jobs.ts';
import type { Gauge as Reading } from '../pkg/model/tfc.js';
import { type Patch, parseChanges, unset } from '../route/fragment.ts';
import { useAnswer } from '../state/answers.ts';
import { MANY_USERS, type Scene, useScene } from '../state/scene.ts';
import { Exhibit } from './Exhibit.tsx';
import { fixed } from './format.ts';
import { Term } from './Term.tsx';

/** The dials must have been still for this long. */
const STILL_MS = 700;
/** Larger data is measured on request, since a fit then takes seconds and much memory. */
const MOST_TRIPLETS = 200_000;
const TRAIL = 8;
const [WIDTH, HEIGHT] = [236, 92];

interface Mark extends Reading {
  state: Patch;
}

/** Each scene's marks outlast the gauge, which is drawn anew in every view. */
const trails = new WeakMap<Scene, { data: string; marks: Mark[] }>();

function extended(scene: Scene, state: Patch, reading: Reading | undefined): Mark[] {
  const data = JSON.stringify([scene.collection?.id, scene.edits, scene.typed]);
  const trail = trails.get(scene);
  const earlier = trail?.data === data ? trail.marks : [];
  const others = earlier.filter((mark) => JSON.stringify(mark.state) !== JSON.stringify(state));
  const marks = reading ? [...others, { ...reading, state }].slice(-TRAIL) : earlier;
  trails.set(scene, { data, marks });
  return marks;
}

const wordsOf = (state: Patch) =>
  Object.entries(state)
    .filter(([, value]) => value !== undefined)
    .map((setting) => setting.join('='))
    .join(', ') || 'the defaults';

function Trail({ marks }: { marks: Mark[] }) {
  const { settings, update } = useScene();
  const [mean = 0, low = 0, high = 0] = marks.at(-1)?.rival ?? [];
  const most = Math.max(0.05, high, ...marks.map(({ model }) => model[2]));
  const x = (place: number) => 22 + (place * (WIDTH - 34)) / (TRAIL - 1);
  const y = (recall: number) => HEIGHT - 6 - (recall / most) * (HEIGHT - 12);
  const goBack = (state: Patch) => update(parseChanges({ ...unset(...settings.map(([name]) => name)), ...state }));
  return (
    <div class="trail">
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true">
        <rect y={y(high)} width={WIDTH} height={y(low) - y(high)} fill="var(--warm)" opacity={0.2} />
        <path d={`M0 ${y(mean)}H${WIDTH}`} stroke="var(--warm)" stroke-dasharray="4 3" />
        <path d={`M10 ${y(0)}H${WIDTH}`} stroke="var(--edge)" />
        <text y={y(0) + 4} font-size={10} fill="var(--soft)">
          0
        </text>
        <polyline
          points={marks.map(({ model }, place) => `${x(place)},${y(model[0])}`).join(' ')}
          fill="none"
          stroke="var(--accent)"
          opacity={0.4}
        />
        {marks.map(({ model, state }, place) => (
          <g
            key={wordsOf(state)}
            fill="var(--accent)"
            stroke="var(--accent)"
            opacity={place === marks.length - 1 ? 1 : 0.5}
          >
            <path d={`M${x(place)} ${y(model[1])}V${y(model[2])}`} />
            <circle cx={x(place)} cy={y(model[0])} r={3} />
          </g>
        ))}
      </svg>
      {marks.slice(0, -1).map(({ model, state }, place) => (
        <button
          key={wordsOf(state)}
          type="button"
          class="bare"
          style={{ left: `${(100 * x(place)) / WIDTH}%` }}
          title={`Go back to ${wordsOf(state)}: ${fixed(model[0])}`}
          onClick={() => goBack(state)}
        />
      ))}
    </div>
  );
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
  const shown = (of?: number[]) => (of ? `${fixed(of[0] ?? 0)} ± ${fixed(((of[2] ?? 0) - (of[1] ?? 0)) / 2)}` : '…');
  return (
    <Exhibit name="gauge" title="Recall as the dials move" class="controls gauge">
      <h2>Does it help?</h2>
      {asked.refusal ? (
        <p class="hint">{asked.refusal}</p>
      ) : (
        <>
          <p data-testid="gauge">
            <span class="own">● This model</span> <b>{shown(reading?.model)}</b>
            <span class="rival">╌ A plain tag search</span> <b>{shown((reading ?? marks.at(-1))?.rival)}</b>
          </p>
          <Trail marks={marks} />
          {isLarge && settled !== identity && (
            <button type="button" class="small" onClick={() => settle(identity)}>
              Measure it
            </button>
          )}
          <p class="hint">
            <Term of="recall">Recall</Term> of held-out pictures in the top 10
            {isSimulated && ', for simulated users'}. Each setting that you try adds a dot.
            {isPublished &&
              reading &&
              reading.model[2] < reading.rival[1] &&
              ' The search wins: TFC often loses to it.'}
          </p>
        </>
      )}
    </Exhibit>
  );
}
