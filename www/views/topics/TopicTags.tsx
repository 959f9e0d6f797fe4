/** All of one topic's tags, in an order between frequent and distinctive, as in LDAvis. */

import { useState } from 'preact/hooks';
import { Answer } from '../../components/Answer.tsx';
import { Exhibit } from '../../components/Exhibit.tsx';
import { count, fixed, plural, topicColour } from '../../components/format.ts';
import { Topic } from '../../components/Topic.tsx';
import type { TopicCard } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';
import { Clustered, SelectedTag, type Shown } from './Clustered.tsx';
import { selectingTag } from './selection.ts';

/** More come as the list is scrolled. */
const PAGE = 40;

function Tags({ card: { topic, size }, shown }: { card: TopicCard; shown: Shown }) {
  const { route, update } = useScene();
  const asked = useAnswer('topicTags', { number: topic.number, lambda: route.relevance ?? null });
  const [limit, setLimit] = useState(PAGE);
  const onScroll = ({ currentTarget: list }: { currentTarget: HTMLElement }) =>
    list.scrollTop + 2 * list.clientHeight > list.scrollHeight && setLimit(limit + PAGE);
  return (
    <>
      <h2>
        <Topic topic={topic} /> <small>all {plural(size, 'tag')}</small>
      </h2>
      <Answer to={asked}>
        {({ lambda, tags }) => {
          const most = tags.reduce((most, { uses }) => Math.max(most, uses), 1);
          return (
            <>
              <label class="relevance">
                distinctive
                <input
                  type="range"
                  aria-label="Order of the tags, from distinctive to frequent"
                  min={0}
                  max={1}
                  step={0.05}
                  value={route.relevance ?? lambda}
                  onInput={(event) => update({ relevance: event.currentTarget.valueAsNumber }, 'drag')}
                />
                frequent
              </label>
              <ol class="topic-tags fills" style={{ '--topic': topicColour(topic.number) }} onScroll={onScroll}>
                {tags.slice(0, limit).map(({ name, uses, within, similarity }) => (
                  <li key={name} title={`Similarity to the centroid: ${fixed(similarity)}`}>
                    <button type="button" class="word" onClick={() => update(selectingTag(name))}>
                      {name}
                    </button>
                    <span style={{ width: `${(100 * uses) / most}%` }}>
                      <span style={{ width: `${(100 * within) / uses}%` }} />
                    </span>
                    <small>{count(uses)}</small>
                  </li>
                ))}
              </ol>
              <SelectedTag {...shown}>
                A bar shows how often the tag is used. The coloured part is its use on this topic’s pictures.
              </SelectedTag>
            </>
          );
        }}
      </Answer>
    </>
  );
}

export function TopicTags() {
  return (
    <Exhibit name="topic-tags" title="A topic’s tags">
      <Clustered>
        {(shown) => {
          const card = shown.view.cards[(shown.selection.topic ?? 1) - 1];
          return card && <Tags key={card.topic.number} card={card} shown={shown} />;
        }}
      </Clustered>
    </Exhibit>
  );
}
