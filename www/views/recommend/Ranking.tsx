import { Answer } from '../../components/Answer.tsx';
import { Exhibit } from '../../components/Exhibit.tsx';
import { figure } from '../../components/format.ts';
import { Thumbnail } from '../../components/Picture.tsx';
import { Bar } from '../../components/Topic.tsx';
import type { Item, List } from '../../pkg/model/tfc.js';
import { type Asked, useAnswer } from '../../state/answers.ts';
import { modelNamed, useScene } from '../../state/scene.ts';
import { inWords } from '../../state/words.ts';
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

function Score({ item }: { item: Item }) {
  return (
    <>
      <Bar share={item.share} />
      <small>{figure(item.score)}</small>
      {item.cause ? <CauseMark cause={item.cause} /> : item.seen && <CauseMark cause="given" />}
    </>
  );
}

/** What the reader must know to trust a list. */
function Caveats({ list: { items, baseless, short, changes, notes } }: { list: List }) {
  const caveats = [
    !baseless && items.some(({ weak }) => weak) && 'Faded pictures score almost 0, and only fill the list.',
    short && 'No other picture scores above 0.',
    changes.length > 0 && `This list was made with ${changes.join(', ')}.`,
    ...notes,
  ].filter(Boolean);
  return caveats.length > 0 ? <p class="hint caveats">{inWords(caveats.join(' '))}</p> : null;
}

interface Props {
  /** The model that is compared with the chosen one. Without it, the list is the chosen model's. */
  model?: string;
  /** The name of the selected picture. Scores are shown only while there is one. */
  selected: string | undefined;
  /** Whether to show only a row of thumbnails. */
  isStrip?: boolean;
}

/** A top-N list. */
export function Ranking({ model, selected, isStrip }: Props) {
  const { route, update } = useScene();
  const list = useList(model);
  const moves = useChanges(model ? { ...list, value: undefined } : list);
  const hasScores = selected !== undefined && !isStrip;
  const card = (item: Item) => {
    const { name, path, title } = item.image;
    const isOpen = selected === name;
    return (
      <li key={name} data-recommendation={model ? undefined : name} class={item.weak ? 'unsupported' : undefined}>
        <button
          type="button"
          class="card"
          aria-expanded={isOpen}
          onClick={() => update({ why: isOpen ? undefined : name })}
        >
          {(path || isStrip) && <Thumbnail image={item.image} captioned={!isStrip} />}
          {!isStrip && <span class="name">{title}</span>}
          {hasScores && <Score item={item} />}
        </button>
        {!isStrip && <Move changes={moves} name={name} />}
      </li>
    );
  };
  return (
    <Exhibit
      name={model ? 'compared' : 'list'}
      title={model ? 'The compared list' : 'The recommendations'}
      class="ranking"
      about={list.value && `For ${list.value.user}${list.value.tag ? `, asking for “${list.value.tag}”` : ''}`}
    >
      {!isStrip && (
        <h2>
          {inWords(list.value?.title ?? modelNamed(model ?? route.model)?.title ?? '')} recommends
          {!model && !hasScores && !!list.value?.items.length && <small>Select one to see why.</small>}
        </h2>
      )}
      <Answer to={list}>
        {(value) => (
          <>
            {value.empty && <EmptyList empty={value.empty} user={value.user} tag={value.tag} />}
            {!value.empty && !isStrip && <Thin pictures={value.thin} />}
            {value.baseless && (
              <p class="note">
                Every score is 0. The model has no evidence for this query, so the order means nothing.
              </p>
            )}
            <ol class="cards">{value.items.map(card)}</ol>
            {!isStrip && <Went changes={moves} />}
            {hasScores && <CauseKey list={value} />}
            {!isStrip && <Caveats list={value} />}
          </>
        )}
      </Answer>
    </Exhibit>
  );
}
