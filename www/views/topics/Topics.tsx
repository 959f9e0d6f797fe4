import { Controls } from '../../components/Controls.tsx';
import { Disclosure } from '../../components/Disclosure.tsx';
import { Layout } from '../../components/Layout.tsx';
import { useAnswer } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';
import { inWords } from '../../state/words.ts';
import { CountCurve } from './CountCurve.tsx';
import { OtherClusters } from './OtherClusters.tsx';
import { OwnTopics } from './OwnTopics.tsx';
import { Silhouettes } from './SilhouettePlot.tsx';
import { TagDetail } from './TagDetail.tsx';
import { TagMap } from './TagMap.tsx';
import { TopicList } from './TopicCards.tsx';
import { TopicTags } from './TopicTags.tsx';

export default function Topics() {
  const { route, parameter, isHidden } = useScene();
  const { value: view, refusal } = useAnswer('topics', {});
  const isOwn = parameter('clustering') === 'own';
  const hasTopics = view !== undefined && !refusal && view.cards.length > 0;
  return (
    <Layout
      isStep
      title="Step 2: gather tags into topics"
      lead={isOwn ? 'The topics come from your own table.' : 'Tags that land on the same pictures become one topic.'}
      aside={
        <Controls
          title="Step 2"
          show={['clustering', 'topics']}
          more={['init', 'seed', 'group:topics', 'group:tripartite', 'group:weights']}
        />
      }
    >
      {hasTopics &&
        view.notes.map((note) => (
          <p key={note} class="note">
            {inWords(note)}
          </p>
        ))}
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
          {!isOwn && (
            <Disclosure name="curve" title="How many topics should there be?">
              <CountCurve />
            </Disclosure>
          )}
          {view.users && view.images && (
            <Disclosure name="clusters" title="The clusters of users and of images">
              <OtherClusters />
            </Disclosure>
          )}
        </>
      )}
      {isOwn && refusal ? (
        <OwnTopics hasTopics={false} />
      ) : (
        view &&
        !isHidden('clustering') && (
          <Disclosure name="own-topics" title="Use topics of your own">
            <OwnTopics hasTopics={hasTopics} />
          </Disclosure>
        )
      )}
    </Layout>
  );
}
