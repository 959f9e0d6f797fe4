import { useState } from 'preact/hooks';
import type { TagView, TopicCard } from '../../pkg/model/tfc.js';
import { makeEdits, takeBackEdits } from '../../state/editing.ts';
import { useScene } from '../../state/scene.ts';

interface Props {
  tag: TagView;
  cards: TopicCard[];
  /** Whether the topics on screen are being replaced. */
  isStale: boolean;
}

/** Moves a tag to another topic, as an edit that Undo takes back. The nearest topic is offered first. */
export function MoveTag({ tag, cards, isStale }: Props) {
  const scene = useScene();
  const [chosen, choose] = useState<string>();
  // A topic's number can change, so an edit names the topic by its most relevant tag.
  const others = cards.flatMap(({ topic, tags, experts }) => {
    const beside = (tags[0] ?? experts[0])?.name;
    return beside === undefined || topic.number === tag.topic.number ? [] : { ...topic, beside };
  });
  const target =
    others.find(({ beside }) => beside === chosen) ?? others.find(({ number }) => number === tag.nearest?.number);
  if (!target || scene.isHidden('clustering')) return null;
  const lastMove = scene.edits.findLast((edit) => edit.kind === 'move' && edit.tag === tag.name);
  const move = ({ detail: clicks }: MouseEvent) => {
    // The second click of a double click would move the tag on, to whichever topic is then the nearest.
    if (isStale || clicks > 1) return;
    makeEdits(scene, [{ kind: 'move', tag: tag.name, beside: target.beside }], {
      word: tag.name,
      iteration: undefined,
    });
    choose(undefined);
  };
  return (
    <div class="move-tag when-roomy">
      <label>
        Move it to
        <select value={target.beside} onChange={(event) => choose(event.currentTarget.value)}>
          {others.map(({ number, label, beside }) => (
            <option key={beside} value={beside}>
              {number}: {label}
            </option>
          ))}
        </select>
      </label>
      <button type="button" class="small" aria-disabled={isStale} onClick={move}>
        Move
      </button>
      {lastMove && (
        <button type="button" class="small" onClick={() => takeBackEdits(scene, () => [lastMove])}>
          Undo the move
        </button>
      )}
    </div>
  );
}
