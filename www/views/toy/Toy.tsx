import { Answer } from '../../components/Answer.tsx';
import { Controls } from '../../components/Controls.tsx';
import { Disclosure } from '../../components/Disclosure.tsx';
import { Exhibit } from '../../components/Exhibit.tsx';
import { fixed } from '../../components/format.ts';
import { Layout } from '../../components/Layout.tsx';
import { Link } from '../../components/Link.tsx';
import { Term } from '../../components/Term.tsx';
import { Topic } from '../../components/Topic.tsx';
import { useAnswer } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';
import { switchTo, TOY } from '../../workspace/navigation.ts';
import { QueryBoxes } from '../recommend/QueryBoxes.tsx';
import { Ranking, useList } from '../recommend/Ranking.tsx';
import { Why } from '../recommend/Why.tsx';
import { SliceKey, SliceTable } from '../tensor/SliceTable.tsx';
import { TensorCube } from '../tensor/TensorCube.tsx';
import { Unfoldings } from '../tensor/Unfoldings.tsx';
import { Copies, TripletEditor } from './Triplets.tsx';

function ToyTopics() {
  return (
    <Answer to={useAnswer('topics', {})}>
      {({ cards }) => (
        <ul class="toy-topics">
          {cards.length === 0 && <li>Clustering is off.</li>}
          {cards.map(({ topic, tags, size }) => (
            <li key={topic.number}>
              <Topic topic={{ ...topic, label: '' }} />
              {tags.map(({ name, value }) => (
                <Link key={name} class="word" to={{ view: 'topics', word: name }}>
                  {name} <small>{fixed(value)}</small>
                </Link>
              ))}
              {size > tags.length && `and ${size - tags.length} more`}
            </li>
          ))}
        </ul>
      )}
    </Answer>
  );
}

function Everything() {
  const triplets = useAnswer('triplets', {});
  const tensor = useAnswer('unfoldings', {});
  const list = useList();
  return (
    <>
      <Exhibit name="toy" title="The three steps on five triplets">
        <div class="toy-columns">
          <div>
            <h2>The triplets</h2>
            <Answer to={triplets}>{(value) => <TripletEditor view={value} />}</Answer>
            <h2>1 · Copies to look-alikes</h2>
            <Answer to={triplets}>{(value) => <Copies view={value} />}</Answer>
            <h2>2 · Topics</h2>
            <ToyTopics />
            <p class="hint">
              Each number is the tag’s similarity to its <Term of="centroid" />. Select a tag to see its weights worked
              out.
            </p>
          </div>
          <div>
            <h2>3 · The tensor</h2>
            <Answer to={tensor}>
              {(value) =>
                value.slices.length > 0 ? (
                  <SliceTable {...value} />
                ) : (
                  <p class="note">It has grown too large to show whole.</p>
                )
              }
            </Answer>
            <SliceKey />
          </div>
        </div>
      </Exhibit>
      <QueryBoxes resolved={list} />
      <Ranking />
      <Why />
      <Disclosure name="unfoldings" title="The cube, its unfoldings and the core">
        <TensorCube />
        <Unfoldings />
      </Disclosure>
    </>
  );
}

export default function Toy() {
  const { collection, dispatch } = useScene();
  return (
    <Layout
      title="The paper’s example, with every number"
      lead="U1 likes airplanes, U3 likes cars, and U2 likes both. As the paper prints it, no two tags share a picture and nothing can be recommended, so we gave it pictures, words and two classes. Its five triplets are then enough. Add or remove a triplet and watch all three steps change."
      aside={
        <Controls
          title="Parameters"
          show={['propagation', 'neighbours', 'clustering', 'topics', 'user_rank', 'topic_rank', 'image_rank']}
        />
      }
    >
      {collection?.id === 'toy' ? (
        <Everything />
      ) : (
        <button
          type="button"
          class="primary"
          onClick={() => dispatch((workspace) => switchTo(workspace, 'toy', TOY), 'push')}
        >
          Open the toy
        </button>
      )}
    </Layout>
  );
}
