/** A mode's leading patterns, each shown by the pictures with its largest positive and negative loadings. */

import { useState } from 'preact/hooks';
import { Answer } from '../../components/Answer.tsx';
import { Exhibit } from '../../components/Exhibit.tsx';
import { figure, percent } from '../../components/format.ts';
import { PictureRow } from '../../components/Picture.tsx';
import { rem, useIsBoxed, useSize } from '../../components/size.ts';
import { Topic } from '../../components/Topic.tsx';
import type { Pattern, PatternSide } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';

const MODES = ['users', 'topics', 'pictures'];
const SENTENCES = [
  'A pattern is a taste that many users share. Pictures with the same sign tend to be tagged by the same people.',
  'A pattern is a mix of topics that are used together. Pictures with the same sign tend to get the same topics.',
  'A pattern is a group of pictures. Those with the same sign tend to get the same topics from the same people.',
];
/** The height of the users and topics below a pattern's pictures. */
const NAMES_HEIGHT = 56;

function Side({ side, sign, hasNames }: { side: PatternSide; sign: string; hasNames: boolean }) {
  const { share, users, topics, images } = side;
  return (
    <div class="end">
      <b title={`${percent(share)} of the pattern`}>{sign}</b>
      {images.length > 0 ? <PictureRow images={images} /> : <small>none</small>}
      {hasNames && (
        <span class="names">
          {topics.map((topic) => (
            <Topic key={topic.number} topic={topic} />
          ))}
          <small>{users.join(', ')}</small>
        </span>
      )}
    </div>
  );
}

/** In a box, the patterns are split into pages of as many as fit. */
function PatternList({ patterns, rank, hasNames }: { patterns: Pattern[]; rank: number; hasNames: boolean }) {
  const isBoxed = useIsBoxed();
  const [host, width, height] = useSize<HTMLOListElement>(0);
  const [wanted, setWanted] = useState(0);
  const rowHeight = Math.min(64, width / 13 + 14) + (hasNames ? NAMES_HEIGHT : 0);
  const perPage = isBoxed ? Math.max(1, Math.floor(height / rowHeight)) : patterns.length;
  const first = wanted < patterns.length ? wanted : 0;
  return (
    <>
      <ol ref={host} class="patterns fills">
        {[...patterns.entries()].slice(first, first + perPage).map(([index, { value, sides }]) => (
          <li key={index} style={{ height: rem(rowHeight) }}>
            <span>
              Pattern {index + 1}
              {index >= rank ? <small>not kept</small> : hasNames && <small>strength {figure(value)}</small>}
            </span>
            <Side side={sides[0]} sign="+" hasNames={hasNames} />
            <Side side={sides[1]} sign="−" hasNames={hasNames} />
          </li>
        ))}
      </ol>
      {isBoxed && (first > 0 || perPage < patterns.length) && (
        <button type="button" class="link more-patterns" onClick={() => setWanted(first + perPage)}>
          {first + perPage < patterns.length ? 'Show weaker patterns' : 'Back to the strongest'}
        </button>
      )}
    </>
  );
}

export function Patterns() {
  const { route, update } = useScene();
  const [hasNames, setHasNames] = useState(false);
  const mode = Math.max(0, MODES.indexOf(route.patterns ?? ''));
  const rank = useAnswer('spectra', {}).value?.modes[mode]?.rank ?? Number.POSITIVE_INFINITY;
  return (
    <Exhibit name="patterns" title="The leading patterns">
      <p class="explains">{SENTENCES[mode]}</p>
      <div class="figure-options">
        <select
          aria-label="Patterns among"
          value={MODES[mode]}
          onChange={({ currentTarget: { value } }) => update({ patterns: value === MODES[0] ? undefined : value })}
        >
          {MODES.map((name) => (
            <option key={name} value={name}>
              Among {name}
            </option>
          ))}
        </select>
        <label>
          <input type="checkbox" checked={hasNames} onChange={() => setHasNames(!hasNames)} /> Show details
        </label>
      </div>
      <Answer to={useAnswer('patterns', { mode }, { background: true })}>
        {({ patterns }) => <PatternList patterns={patterns} rank={rank} hasNames={hasNames} />}
      </Answer>
    </Exhibit>
  );
}
