/** One user's part of the tensor, as given and after each of the first two steps. */

import { Answer } from '../../components/Answer.tsx';
import { Exhibit } from '../../components/Exhibit.tsx';
import { count, figure } from '../../components/format.ts';
import type { SparsityStage } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';

const [WIDTH, HEIGHT] = [300, 200];
const STAGES = [
  ['As given', 'tags'],
  ['Step 1 adds copies', 'tags'],
  ['Step 2 merges rows', 'topics'],
];

function pathOf({ shape: [, rows, columns], dots }: SparsityStage): string {
  const [width, height] = [Math.max(2, WIDTH / columns), Math.max(2, HEIGHT / rows)];
  const cell = ([row, column]: [number, number]) =>
    `M${((column * WIDTH) / columns).toFixed(1)} ${((row * HEIGHT) / rows).toFixed(1)}h${width}v${height}h${-width}z`;
  return dots.map(cell).join('');
}

export function Sparsity() {
  const { query, stepsModel } = useScene();
  const asked = useAnswer('sparsity', query, { background: true, about: { model: stepsModel } });
  return (
    <Exhibit name="sparsity" title="Nearly every cell is empty">
      <h2>Nearly every cell is empty</h2>
      <Answer to={asked}>
        {({ user, stages }) => (
          <>
            <p class="hint">
              Each sheet is all that {user} could have said: a row for each tag and a column for each picture, with a
              dot for what they did say. Every user has such a sheet. So few dots seldom meet, and then nobody seems
              alike.
            </p>
            <div class="sheets">
              {stages.map((stage, place) => {
                const [title, rows] = STAGES[place] ?? [];
                const [users, labels, images] = stage.shape;
                return (
                  <figure key={title}>
                    <h3>{title}</h3>
                    <svg
                      viewBox={`-2 -2 ${WIDTH + 6} ${HEIGHT + 6}`}
                      role="img"
                      aria-label={`${title}: ${count(stage.dots.length)} dots`}
                    >
                      <rect
                        x={-1}
                        y={-1}
                        width={WIDTH + 4}
                        height={HEIGHT + 4}
                        fill="var(--raised)"
                        stroke="var(--edge)"
                      />
                      <path d={pathOf(stage)} fill={place === 0 ? 'var(--ink)' : 'var(--accent)'} />
                      {place === 1 && <path d={pathOf(stages[0])} fill="var(--ink)" />}
                    </svg>
                    <figcaption>
                      {count(labels)} {rows} × {count(images)} pictures. Over all users,{' '}
                      <b>1 cell in {figure((users * labels * images) / Math.max(1, stage.filled))}</b> is filled.
                    </figcaption>
                  </figure>
                );
              })}
            </div>
          </>
        )}
      </Answer>
    </Exhibit>
  );
}
