/** A against B: pinning A, and the two lists for one query. */

import { Answer } from '../../components/Answer.tsx';
import { Picture } from '../../components/Picture.tsx';
import type { List } from '../../pkg/model/tfc.js';
import { type Asked, useAnswer } from '../../state/answers.ts';
import { page } from '../../state/page.ts';
import { inWords } from '../../state/words.ts';
import { ModelOptions } from '../recommend/ModelChoice.tsx';
import { QueryBoxes } from '../recommend/QueryBoxes.tsx';
import { pin, pinned } from './choices.ts';

interface Side {
  model: string;
  settings: [string, string][];
}

interface ColumnProps {
  name: string;
  list: Asked<List>;
  otherName: string;
  other: List | undefined;
}

function Column({ name, list, otherName, other }: ColumnProps) {
  const ranks = new Map(other?.items.map(({ image }, index) => [image.name, index + 1]));
  return (
    <section data-testid={`list-${name}`}>
      <h2>
        {name} <small>{list.value && inWords([list.value.title, ...list.value.changes].join(', '))}</small>
      </h2>
      <Answer to={list}>
        {({ items, baseless, empty, notes }) => (
          <>
            {empty && <p class="note">There is nothing to recommend. {inWords(empty.reason)}</p>}
            {baseless && <p class="note">There is no evidence for this query, so the order means nothing.</p>}
            <ol>
              {items.map(({ image }, index) => (
                <li
                  key={image.name}
                  class={other && !ranks.has(image.name) ? 'card alone' : 'card'}
                  data-image={image.name}
                >
                  <b>{index + 1}</b>
                  <Picture image={image} />
                  {other && (
                    <small>
                      {ranks.has(image.name) ? `${otherName}: ${ranks.get(image.name)}` : `not in ${otherName}`}
                    </small>
                  )}
                </li>
              ))}
            </ol>
            {notes.length > 0 && <p class="hint">{inWords(notes.join(' '))}</p>}
          </>
        )}
      </Answer>
    </section>
  );
}

function Lists({ a }: { a: Side }) {
  const asked = { query: page.query, model: null, hide: page.route.hide, top: page.route.top };
  const second = useAnswer('recommend', asked);
  const user = second.value?.user;
  const tag = second.value?.tag ?? '';
  // A query that was left open is settled by B, since other cleaning could open on another user.
  const first = useAnswer('recommend', user ? { ...asked, query: { user, tag } } : undefined, { about: a });
  return (
    <>
      <QueryBoxes resolved={second} />
      <div class="halves versus">
        <Column name="A" list={first} otherName="B" other={second.value} />
        <Column name="B" list={second} otherName="A" other={first.value} />
      </div>
    </>
  );
}

export function Versus() {
  const a = pinned();
  const b = { model: page.route.model, settings: page.settings };
  return (
    <>
      <div class="row pin">
        {!page.isHidden('model') && (
          <label class="stacked">
            {a ? 'Model of B' : 'Model'}
            <select value={b.model} onChange={(event) => page.chooseModel(event.currentTarget.value)}>
              <ModelOptions />
            </select>
          </label>
        )}
        <button type="button" class={a ? undefined : 'primary'} onClick={pin}>
          {a ? 'Pin B as the new A' : 'Pin as A'}
        </button>
      </div>
      {a && JSON.stringify(a) === JSON.stringify(b) && (
        <p class="hint">A is pinned. Now change the model or a parameter, here or in any other view, to make B.</p>
      )}
      {a && <Lists a={a} />}
    </>
  );
}
