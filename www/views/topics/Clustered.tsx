/** What step 2's figures share: the topics, the selection, and a line that describes it. */
import type { ComponentChildren } from 'preact';
import { Answer } from '../../components/Answer.tsx';
import { count, fixed } from '../../components/format.ts';
import { useIsBoxed } from '../../components/size.ts';
import { Topic } from '../../components/Topic.tsx';
import type { TopicsView } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { type Selection, useSelection } from './selection.ts';

export interface Shown {
  view: TopicsView;
  selection: Selection;
}

/** Draws its children once the topics are known, or says why there are none. */
export function Clustered({ children }: { children(shown: Shown): ComponentChildren }) {
  const topics = useAnswer('topics', {});
  const selection = useSelection(topics.value);
  return (
    <Answer to={topics}>
      {(view) =>
        view.cards.length > 0 ? (
          children({ view, selection })
        ) : (
          <p class="note">
            Clustering is off, so each of the {count(view.tags.length)} tags is its own topic and keeps its weights from
            step 1. The paper calls this TF.
          </p>
        )
      }
    </Answer>
  );
}

/** Describes the selected tag. Its children are the caption to show while none is selected. */
export function SelectedTag({ view, selection, children }: Shown & { children: ComponentChildren }) {
  const isBoxed = useIsBoxed();
  const card = view.cards[(selection.topic ?? 0) - 1];
  if (selection.tag === undefined || !card) return <p class="hint">{children}</p>;
  return (
    <p class="hint selected-tag" role="status">
      <span>
        <b>“{view.tags[selection.tag]}”</b> has silhouette {fixed(view.silhouettes[selection.tag] ?? 0)} in topic
      </span>
      <Topic topic={card.topic} />
      {!isBoxed && (
        <button type="button" class="link" onClick={() => document.getElementById('tag')?.scrollIntoView()}>
          See its numbers, or move it
        </button>
      )}
    </p>
  );
}
