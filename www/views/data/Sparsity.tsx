/** One user's part of the tensor, as given and after each of the first two steps. */

import { Answer } from '../../components/Answer.tsx';
import { Exhibit } from '../../components/Exhibit.tsx';
import { count, figure, plural } from '../../components/format.ts';
import type { SparsityStage } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';
import { useItemNoun } from './noun.ts';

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
  const noun = useItemNoun();
  return (
    <Exhibit name="sparsity" title="Nearly every cell is empty">
      <h2>Nearly every cell is empty</h2>
      <Answer to={asked}>
        {({ user, stages }) => (
          <>
            <p class="hint">
              Each sheet has a row for each tag, a column for each {noun}, and a dot for each tag that {user} gave.
              <span class="when-roomy"> Two users’ dots seldom coincide, so it is hard to tell who is alike.</span>
            </p>
            <div class="sparsity">
              {stages.map((stage, index) => {
                const [title, rows] = STAGES[index] ?? [];
                const [users, labels, images] = stage.shape;
                return (
                  <figure key={title} class="column">
                    <h3>{title}</h3>
                    <svg
                      viewBox={`-2 -2 ${WIDTH + 6} ${HEIGHT + 6}`}
                      preserveAspectRatio="none"
                      class="fills"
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
                      <path d={pathOf(stage)} fill={index === 0 ? 'var(--ink)' : `var(--step-${index})`} />
                      {index === 1 && <path d={pathOf(stages[0])} fill="var(--ink)" />}
                    </svg>
                    <figcaption>
                      <span class="when-roomy">
                        {count(labels)} {rows} × {plural(images, noun)}. Over all users,{' '}
                      </span>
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
