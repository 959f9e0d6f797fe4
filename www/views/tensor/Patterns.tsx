/** A mode's leading patterns, each as who and what stands at either end of it. */

import { Answer } from '../../components/Answer.tsx';
import { Exhibit } from '../../components/Exhibit.tsx';
import { figure, percent } from '../../components/format.ts';
import { PictureRow } from '../../components/Picture.tsx';
import { Topic } from '../../components/Topic.tsx';
import type { PatternSide } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';

const MODES = ['users', 'topics', 'pictures'];

function End({ side: { share, users, topics, images }, sign }: { side: PatternSide; sign: string }) {
  return (
    <div class="end">
      <b title={`${percent(share)} of the pattern`}>{sign}</b>
      {images.length + topics.length + users.length === 0 && <small>Nothing stands against it.</small>}
      {images.length > 0 && <PictureRow images={images} />}
      <span>
        {topics.map((topic) => (
          <Topic key={topic.number} topic={topic} />
        ))}
        {users.length > 0 && <small>{users.join(', ')}</small>}
      </span>
    </div>
  );
}

export function Patterns() {
  const { route, update } = useScene();
  const mode = Math.max(0, MODES.indexOf(route.patterns ?? ''));
  const rank = useAnswer('spectra', {}).value?.modes[mode]?.rank ?? Number.POSITIVE_INFINITY;
  return (
    <Exhibit name="patterns" title="The leading patterns">
      <div class="chips">
        {MODES.map((name, place) => (
          <button
            key={name}
            type="button"
            class="chip"
            aria-pressed={place === mode}
            onClick={() => update({ patterns: place ? name : undefined })}
          >
            Among {name}
          </button>
        ))}
      </div>
      <Answer to={useAnswer('patterns', { mode }, { background: true })}>
        {({ patterns }) => (
          <ol class="patterns">
            {patterns.map(({ value, sides }, place) => (
              <li key={place}>
                <span>
                  <b>Pattern {place + 1}</b>
                  <small>{place < rank ? `strength ${figure(value)}` : 'cut by the rank'}</small>
                </span>
                <End side={sides[0]} sign="+" />
                <End side={sides[1]} sign="−" />
              </li>
            ))}
          </ol>
        )}
      </Answer>
    </Exhibit>
  );
}
