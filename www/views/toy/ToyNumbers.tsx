/** Every number of the three steps. A box shows one step at a time. */
import { Answer } from '../../components/Answer.tsx';
import { Exhibit } from '../../components/Exhibit.tsx';
import { fixed } from '../../components/format.ts';
import { Link } from '../../components/Link.tsx';
import { Picture } from '../../components/Picture.tsx';
import { useIsBoxed } from '../../components/size.ts';
import { Topic } from '../../components/Topic.tsx';
import type { SmallTensor } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';
import { HeatCell, largestOf, ShortTopic, SIDES } from '../tensor/SliceTable.tsx';
import { StepChoice } from './ToySheets.tsx';
import { Copies, TripletEditor } from './Triplets.tsx';

function ToyTriplets() {
  return (
    <Answer to={useAnswer('triplets', {})}>
      {(view) => (
        <>
          <TripletEditor view={view} />
          <p class="hint">Add or remove a triplet, and all three steps run again.</p>
        </>
      )}
    </Answer>
  );
}

function ToyCopies() {
  return (
    <Answer to={useAnswer('triplets', {})}>
      {(view) => (
        <>
          <Copies view={view} />
          <p class="hint">Each copy is weighted by the similarity of the two pictures.</p>
        </>
      )}
    </Answer>
  );
}

function ToyTopics() {
  return (
    <Answer to={useAnswer('topics', {})}>
      {({ cards }) => (
        <>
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
          <p class="hint">
            Each number is the tag’s similarity to the average of its topic. Select a tag to see how its weights are
            computed.
          </p>
        </>
      )}
    </Answer>
  );
}

function WholeTensor({ slices, topics, images }: SmallTensor) {
  const largest = largestOf(slices);
  return (
    <table class="slice fitted toy-tensor" aria-label="Weights before and after step 3">
      <thead>
        <tr>
          <td rowSpan={2} />
          {SIDES.map(([side, title]) => (
            <th key={side} scope="colgroup" colSpan={images.length}>
              {title}
            </th>
          ))}
        </tr>
        <tr>
          {SIDES.flatMap(([side]) =>
            images.map((image) => (
              <th key={`${side} ${image.name}`} scope="col">
                <Picture image={image} />
              </th>
            )),
          )}
        </tr>
      </thead>
      <tbody>
        {slices.flatMap((slice) =>
          topics.map((topic, row) => (
            <tr key={`${slice.user} ${topic.number}`}>
              <th scope="row">
                <span>
                  {slice.user} <ShortTopic topic={topic} />
                </span>
              </th>
              {SIDES.flatMap(([side]) =>
                images.map(({ name }, column) => (
                  <HeatCell
                    key={`${side} ${name}`}
                    value={slice[side][row]?.[column] ?? 0}
                    largest={largest}
                    isNew={slice.before[row]?.[column] === 0}
                  />
                )),
              )}
            </tr>
          )),
        )}
      </tbody>
    </table>
  );
}

function ToyTensor() {
  return (
    <Answer to={useAnswer('unfoldings', {})}>
      {(tensor) =>
        tensor.slices.length > 0 ? (
          <>
            <WholeTensor {...tensor} />
            <p class="hint">
              <span class="new-key">Boxed</span> cells were empty until step 3 filled them.
            </p>
          </>
        ) : (
          <p class="note">The tensor has too many cells to show.</p>
        )
      }
    </Answer>
  );
}

const STEPS = [
  ['The triplets', ToyTriplets],
  ['Step 1: copies to look-alikes', ToyCopies],
  ['Step 2: topics', ToyTopics],
  ['Step 3: the tensor', ToyTensor],
] as const;

export function ToyNumbers() {
  const { route } = useScene();
  const isBoxed = useIsBoxed();
  const [, Chosen] = STEPS[route.step] ?? STEPS[3];
  return (
    <Exhibit name="toy" title="The three steps, with every number" class="toy-numbers">
      {isBoxed && <StepChoice />}
      {isBoxed ? (
        <Chosen />
      ) : (
        STEPS.map(([title, Step]) => (
          <div key={title}>
            <h2>{title}</h2>
            <Step />
          </div>
        ))
      )}
    </Exhibit>
  );
}
