import { Answer } from '../../components/Answer.tsx';
import { Controls } from '../../components/Controls.tsx';
import { Disclosure } from '../../components/Disclosure.tsx';
import { Exhibit } from '../../components/Exhibit.tsx';
import { count, fixed } from '../../components/format.ts';
import { Layout } from '../../components/Layout.tsx';
import { SearchBox } from '../../components/SearchBox.tsx';
import { Stepper } from '../../components/Stepper.tsx';
import { Term } from '../../components/Term.tsx';
import type { TopicsView } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';
import { CountCurve } from './CountCurve.tsx';
import { OtherClusters } from './OtherClusters.tsx';
import { SilhouettePlot } from './SilhouettePlot.tsx';
import { selectingTag, useSelection } from './selection.ts';
import { TagDetail } from './TagDetail.tsx';
import { TagMap } from './TagMap.tsx';
import { TopicCards } from './TopicCards.tsx';
import { TopicTags } from './TopicTags.tsx';

function Iterations({ view, at }: { view: TopicsView; at: number }) {
  const { update } = useScene();
  const last = view.history.length - 1;
  const before = view.history[at - 1];
  const now = view.history[at];
  const moved = before && now?.filter((topic, tag) => topic !== before[tag]).length;
  const text =
    moved === undefined
      ? `Start${last === 0 ? ': no tag needed to move' : ''}`
      : `Iteration ${at} of ${last}: ${count(moved)} moved`;
  return (
    <Stepper
      label="Clustering iteration"
      at={at}
      last={last}
      text={text}
      onStep={(step, how) => update({ iteration: step === last ? undefined : step }, how)}
    />
  );
}

function Clustered({ view }: { view: TopicsView }) {
  const { route, update } = useScene();
  const selection = useSelection(view);
  const asked = route.iteration ?? -1;
  const iteration = view.history[asked] ? asked : view.history.length - 1;
  const opened = view.cards[(selection.topic ?? 1) - 1];
  const reruns = useAnswer('stability', {}, { background: true, unobtrusive: true });
  const stability = reruns.stale ? undefined : reruns.value;
  return (
    <>
      {view.note && <p class="note">{view.note}</p>}
      <div class="topic-columns">
        <Exhibit name="tag-map" title="The map of tags">
          <div class="row">
            <SearchBox
              label="Find a tag"
              among="tags"
              value={route.word ?? ''}
              onChoose={(word) => update(selectingTag(word || undefined))}
            />
            <Iterations view={view} at={iteration} />
          </div>
          <TagMap view={view} selection={selection} iteration={iteration} />
        </Exhibit>
        <Exhibit name="silhouettes" title="Every tag’s silhouette">
          <h2>
            <span>
              Every tag’s <Term of="silhouette" />
            </span>
            <small>mean {fixed(view.meanSilhouette, 3)}</small>
          </h2>
          <SilhouettePlot view={view} selection={selection} />
        </Exhibit>
      </div>
      {route.word !== undefined && (
        <Exhibit name="tag" title="One tag">
          <TagDetail />
        </Exhibit>
      )}
      <div class="halves">
        <Exhibit name="topics" title="The topics">
          <TopicCards cards={view.cards} survival={stability?.survival ?? []} selection={selection} />
          <p class="hint" data-testid="stability">
            {stability
              ? `Step 2 was run again from ${stability.seeds} other seeds. Each card says how much of its topic survives, on average. The adjusted Rand index is ${fixed(stability.adjustedRand)}: 1 would mean the same topics, and 0 unrelated ones.`
              : 'Step 2 is being run again from other seeds, to see which topics survive…'}
          </p>
        </Exhibit>
        {opened && <TopicTags key={opened.topic.number} card={opened} />}
      </div>
      <Disclosure name="curve" title="How many topics? Mean silhouette by their number">
        <CountCurve current={view.cards.length} />
      </Disclosure>
      {view.users && view.images && (
        <Disclosure name="clusters" title="The clusters of users and of images">
          <OtherClusters users={view.users} images={view.images} purity={view.purity} />
        </Disclosure>
      )}
    </>
  );
}

export default function Topics() {
  const topics = useAnswer('topics', {});
  return (
    <Layout
      isStep
      title="Step 2: gather tags into topics"
      lead={
        <>
          Tags that land on the same pictures become one <Term of="topic" />, so two users can agree without sharing a
          word.
        </>
      }
      aside={
        <Controls
          title="Step 2"
          show={['clustering', 'topics', 'init', 'seed']}
          more={['group:topics', 'group:tripartite', 'group:weights']}
        />
      }
    >
      <Answer to={topics}>
        {(view) =>
          view.cards.length > 0 ? (
            <Clustered view={view} />
          ) : (
            <p class="note">
              Clustering is off, so each of the {count(view.tags.length)} tags is its own topic and keeps its weights
              from step 1. The paper calls this TF.
            </p>
          )
        }
      </Answer>
    </Layout>
  );
}
