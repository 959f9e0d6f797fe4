import { Answer } from '../../components/Answer.tsx';
import { Exhibit } from '../../components/Exhibit.tsx';
import { figure } from '../../components/format.ts';
import { Enlarge, Thumbnail } from '../../components/Picture.tsx';
import { Bar } from '../../components/Topic.tsx';
import type { Item, List } from '../../pkg/model/tfc.js';
import { type Asked, useAnswer } from '../../state/answers.ts';
import { modelNamed, useScene } from '../../state/scene.ts';
import { CauseKey, CauseMark } from './Causes.tsx';
import { useChanges } from './changes.ts';
import { EmptyList } from './EmptyList.tsx';
import { Move, Went } from './Moves.tsx';
import { Thin } from './Thin.tsx';

/** The present query's list, from the chosen model or another. */
export function useList(model?: string): Asked<List> {
  const scene = useScene();
  return useAnswer('recommend', {
    query: scene.query,
    model: model ?? null,
    hide: scene.route.hide,
    top: scene.route.top,
  });
}

function Entry({ item }: { item: Item }) {
  return (
    <>
      {item.image.path && <Thumbnail image={item.image} captioned />}
      <span class="name">{item.image.title}</span>
      <Bar share={item.share} />
      <small>
        {figure(item.score)}
        {item.cause ? <CauseMark cause={item.cause} /> : item.seen && ' · tagged'}
      </small>
    </>
  );
}

/** A top-N list. With `model`, it is the one compared with the chosen model's. */
export function Ranking({ model }: { model?: string }) {
  const { isPublished, route, update } = useScene();
  const list = useList(model);
  const moves = useChanges(model ? { ...list, value: undefined } : list);
  const opens = !model && isPublished;
  return (
    <Exhibit
      name={model ? 'compared' : 'list'}
      title={model ? 'The compared list' : 'The recommendations'}
      class="ranking"
      about={list.value && `For ${list.value.user}${list.value.tag ? `, asking for “${list.value.tag}”` : ''}`}
    >
      <h2>
        {list.value?.title ?? modelNamed(model ?? route.model)?.title} recommends
        {opens && !!list.value?.items.length && <small>Select one to see why</small>}
      </h2>
      <Answer to={list}>
        {({ user, tag, items, baseless, empty, short, thin, changes, notes }) => (
          <>
            {empty && <EmptyList empty={empty} user={user} tag={tag} />}
            {!empty && <Thin pictures={thin} />}
            {baseless && (
              <p class="note">
                Every score is 0: the model has no evidence for this query, and the order means nothing.
              </p>
            )}
            <ol class="cards">
              {items.map((item) => {
                const { name } = item.image;
                const entry = <Entry item={item} />;
                const isOpen = route.why === name;
                return (
                  <li
                    key={name}
                    data-recommendation={model ? undefined : name}
                    class={item.weak ? 'unsupported' : undefined}
                  >
                    {opens ? (
                      <button
                        type="button"
                        class="card"
                        aria-expanded={isOpen}
                        onClick={() => update({ why: isOpen ? undefined : name })}
                      >
                        {entry}
                      </button>
                    ) : (
                      <div class="card">{entry}</div>
                    )}
                    <Move changes={moves} name={name} />
                    <Enlarge image={item.image} />
                  </li>
                );
              })}
            </ol>
            <Went changes={moves} />
            <CauseKey items={items} />
            {!baseless && items.some(({ weak }) => weak) && (
              <p class="hint">Faded pictures score 0, or next to it: they only fill the list.</p>
            )}
            {short && <p class="hint">No other picture scores above 0.</p>}
            {changes.length > 0 && <p class="hint">This list was made with {changes.join(', ')}.</p>}
            {notes.length > 0 && <p class="hint">{notes.join(' ')}</p>}
          </>
        )}
      </Answer>
    </Exhibit>
  );
}
