import { Controls } from '../../components/Controls.tsx';
import { Disclosure } from '../../components/Disclosure.tsx';
import { Layout } from '../../components/Layout.tsx';
import { useAnswer } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';
import { CountCurve } from './CountCurve.tsx';
import { OtherClusters } from './OtherClusters.tsx';
import { Silhouettes } from './SilhouettePlot.tsx';
import { TagDetail } from './TagDetail.tsx';
import { TagMap } from './TagMap.tsx';
import { TopicList } from './TopicCards.tsx';
import { TopicTags } from './TopicTags.tsx';

export default function Topics() {
  const { route } = useScene();
  const view = useAnswer('topics', {}).value;
  const hasTopics = view !== undefined && view.cards.length > 0;
  return (
    <Layout
      isStep
      title="Step 2: gather tags into topics"
      lead="Tags that land on the same pictures become one topic."
      aside={
        <Controls
          title="Step 2"
          show={['clustering', 'topics']}
          more={['init', 'seed', 'group:topics', 'group:tripartite', 'group:weights']}
        />
      }
    >
      {hasTopics && view.note && <p class="note">{view.note}</p>}
      <div class={hasTopics ? 'topic-columns' : undefined}>
        <TagMap />
        {hasTopics && <Silhouettes />}
      </div>
      {hasTopics && (
        <>
          <div class="halves">
            <TopicList />
            <TopicTags />
          </div>
          {route.word !== undefined && <TagDetail />}
          <Disclosure name="curve" title="How many topics should there be?">
            <CountCurve />
          </Disclosure>
          {view.users && view.images && (
            <Disclosure name="clusters" title="The clusters of users and of images">
              <OtherClusters />
            </Disclosure>
          )}
        </>
      )}
    </Layout>
  );
}
