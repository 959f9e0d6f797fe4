import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Exhibit } from '../../components/Exhibit.tsx';
import { fixed, percent, plural, topicColour } from '../../components/format.ts';
import { PictureRow } from '../../components/Picture.tsx';
import { rem, unit, useIsBoxed } from '../../components/size.ts';
import { Topic } from '../../components/Topic.tsx';
import type { NamedValue, TopicCard } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';
import { Clustered, SelectedTag, type Shown } from './Clustered.tsx';
import { type Selection, selectingTag } from './selection.ts';

/** Cards have one height, so that only those in sight need to exist. */
const CARD_HEIGHT = 172;
const IN_SIGHT = 5;

function Tags({ tags, tabIndex }: { tags: NamedValue[]; tabIndex: number }) {
  const { update } = useScene();
  return (
    <>
      {tags.map(({ name }) => (
        <button key={name} type="button" class="word" tabIndex={tabIndex} onClick={() => update(selectingTag(name))}>
          {name}
        </button>
      ))}
    </>
  );
}

interface CardProps {
  card: TopicCard;
  isSelected: boolean;
  total: number;
  survival: number | undefined;
  /** Tab visits one card, and the arrow keys choose which. */
  tabIndex: number;
}

function Card({ card, isSelected, total, survival, tabIndex }: CardProps) {
  const { update } = useScene();
  const { topic, size, silhouette, tags, experts, pictures } = card;
  const style = {
    '--topic': topicColour(topic.number),
    top: rem((topic.number - 1) * CARD_HEIGHT),
    height: rem(CARD_HEIGHT - 8),
  };
  return (
    <li
      class={isSelected ? 'topic-card selected' : 'topic-card'}
      style={style}
      aria-posinset={topic.number}
      aria-setsize={total}
    >
      <button
        type="button"
        class="bare"
        tabIndex={tabIndex}
        aria-pressed={isSelected}
        onClick={() => update({ word: undefined, topic: isSelected ? undefined : topic.number })}
      >
        <Topic topic={topic} />
        <small>
          {plural(size, 'tag')} · silhouette {fixed(silhouette)}
          {survival !== undefined && ` · ${percent(survival)} survives`}
        </small>
      </button>
      <PictureRow images={pictures} tabIndex={tabIndex} />
      <div class="words">
        <Tags tags={tags} tabIndex={tabIndex} />
      </div>
      {experts.length > 0 && (
        <div class="words experts">
          <i>Experts:</i> <Tags tags={experts} tabIndex={tabIndex} />
        </div>
      )}
    </li>
  );
}

/** The paper's Table IV: each topic's leading tags. */
function TopicCards({ cards, survival, selection }: { cards: TopicCard[]; survival: number[]; selection: Selection }) {
  const box = useRef<HTMLElement>(null);
  const [first, setFirst] = useState(0);
  const [reached, setReached] = useState<{ number: number }>();
  const scrollTo = (number: number | undefined) => {
    if (!box.current || number === undefined) return;
    const height = CARD_HEIGHT * unit.value;
    const top = (number - 1) * height;
    const { scrollTop, clientHeight } = box.current;
    if (top >= scrollTop && top + height <= scrollTop + clientHeight) return;
    box.current.scrollTop = top;
    setFirst(number - 1);
  };
  useLayoutEffect(() => {
    scrollTo(selection.topic);
    setReached(undefined);
  }, [selection.topic]);
  useLayoutEffect(() => {
    box.current?.querySelector<HTMLElement>(`[aria-posinset="${reached?.number}"] > button`)?.focus();
  }, [reached]);
  const start = Math.max(0, Math.min(first, cards.length - 3) - 2);
  const drawn = cards.slice(start, start + IN_SIGHT + 2);
  const isDrawn = (number: number | undefined) => drawn.some(({ topic }) => topic.number === number);
  const current = [reached?.number, selection.topic, first + 1].find(isDrawn) ?? start + 1;
  const onKeyDown = (event: KeyboardEvent) => {
    const wanted = { ArrowDown: current + 1, ArrowUp: current - 1, Home: 1, End: cards.length }[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    const number = Math.min(cards.length, Math.max(1, wanted));
    scrollTo(number);
    setReached({ number });
  };
  return (
    <section
      ref={box}
      class="topic-cards fills"
      aria-label="Topics. The arrow keys move between them."
      onKeyDown={onKeyDown}
      onScroll={(event) => setFirst(Math.floor(event.currentTarget.scrollTop / unit.value / CARD_HEIGHT))}
    >
      <ol style={{ height: rem(cards.length * CARD_HEIGHT) }}>
        {drawn.map((card) => (
          <Card
            key={card.topic.number}
            card={card}
            isSelected={card.topic.number === selection.topic}
            total={cards.length}
            survival={survival[card.topic.number - 1]}
            tabIndex={card.topic.number === current ? 0 : -1}
          />
        ))}
      </ol>
    </section>
  );
}

function WithStability(shown: Shown) {
  const isOwn = useScene().parameter('clustering') === 'own';
  const reruns = useAnswer('stability', isOwn ? undefined : {}, { background: true, unobtrusive: true });
  const stability = reruns.stale || isOwn ? undefined : reruns.value;
  return (
    <>
      <h2>The {plural(shown.view.cards.length, 'topic')}</h2>
      <TopicCards cards={shown.view.cards} survival={stability?.survival ?? []} selection={shown.selection} />
      {useIsBoxed() && shown.selection.tag !== undefined && <SelectedTag {...shown}>{null}</SelectedTag>}
      <p class="hint when-roomy" data-testid="stability" hidden={isOwn}>
        {stability
          ? `Step 2 was run again from ${stability.seeds} other seeds. Each card says how much of its topic survives, on average. The adjusted Rand index is ${fixed(stability.adjustedRand)}: 1 would mean the same topics, and 0 unrelated ones.`
          : 'Step 2 is being run again from other seeds, to see which topics survive…'}
      </p>
    </>
  );
}

export function TopicList() {
  return (
    <Exhibit name="topics" title="The topics">
      <Clustered>{(shown) => <WithStability {...shown} />}</Clustered>
    </Exhibit>
  );
}
