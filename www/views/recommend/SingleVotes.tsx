import { Answer } from '../../components/Answer.tsx';
import { figure, fixed, plural } from '../../components/format.ts';
import { Picture } from '../../components/Picture.tsx';
import { Scroller } from '../../components/Scroller.tsx';
import { Tip } from '../../components/Term.tsx';
import type { Explanation, Vote } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';

const projectorNote = (mode: string) =>
  `How alike the two ${mode}s are in the kept patterns: 1 is full agreement, 0 is none, and below 0 is opposition. It is an entry of the projector UUᵀ, so it can be below 1 even for the same ${mode}.`;
const affinityNote = (mode: string) => `It is 1 for the same ${mode}. For another, it grows with their similarity.`;

function VoteTable({ explanation }: { explanation: Explanation }) {
  const { user, score, boost, parts, remainder, others } = explanation;
  const { isPublished } = useScene();
  const middle = isPublished ? 'Topic' : 'Tag';
  const noteOf = isPublished ? projectorNote : affinityNote;
  const columns = ['User', middle, 'Picture'].map((title) => [title, noteOf(title.toLowerCase())]);
  if (boost) columns.push(['Boost', `It is larger the closer the picture is to those that ${user} has tagged.`]);
  // The model's affinity of pictures includes the boost.
  const factorsOf = ({ affinities: [users, topics, images] }: Vote) =>
    boost ? [users, topics, images / boost.factor, boost.factor] : [users, topics, images];
  const row = (part: Vote) => {
    const { triplet, topic, weight, value } = part;
    return (
      <tr key={JSON.stringify([triplet.user, topic.number, triplet.image.name])}>
        <th scope="row">
          <span class="triplet">
            {triplet.image.path && <Picture image={triplet.image} />}
            <span>
              {triplet.user === user ? <b>{user}</b> : triplet.user}: “{triplet.tag}” on {triplet.image.title}
              {triplet.source && <small>copied in step 1 from {triplet.source.title}</small>}
            </span>
          </span>
        </th>
        <td>{figure(weight)}</td>
        {factorsOf(part).map((factor, index) => (
          <td key={index}>× {isPublished ? fixed(factor) : figure(factor)}</td>
        ))}
        <td class="total">{figure(value)}</td>
      </tr>
    );
  };
  return (
    <>
      <p class="hint">
        A vote is a triplet’s weight, multiplied by how close its user, {middle.toLowerCase()} and picture are to those
        asked about.
      </p>
      <Scroller label="The parts of the score">
        <table>
          <thead>
            <tr>
              <th scope="col">Triplet</th>
              <th scope="col">Weight</th>
              {columns.map(([title, note = '']) => (
                <th key={title} scope="col">
                  <Tip note={note}>{title}</Tip>
                </th>
              ))}
              <th scope="col">Vote</th>
            </tr>
          </thead>
          <tbody>
            {parts.map(row)}
            <tr>
              <th scope="row" colSpan={columns.length + 2}>
                {plural(others, 'other vote')}
              </th>
              <td class="total">{figure(remainder)}</td>
            </tr>
          </tbody>
          <tfoot>
            <tr>
              <th scope="row" colSpan={columns.length + 2}>
                Score
              </th>
              <td class="total">{figure(score)}</td>
            </tr>
          </tfoot>
        </table>
      </Scroller>
    </>
  );
}

/** The largest votes for the picture of this name, each as a product of its triplet's weight and three affinities. */
export function SingleVotes({ name }: { name: string }) {
  const { query, route } = useScene();
  const explanation = useAnswer('explain', { query, image: name, hide: route.hide });
  return <Answer to={explanation}>{(value) => <VoteTable explanation={value} />}</Answer>;
}
