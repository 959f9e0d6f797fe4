import { Answer } from '../../components/Answer.tsx';
import { Disclosure } from '../../components/Disclosure.tsx';
import { Exhibit } from '../../components/Exhibit.tsx';
import { figure, fixed, plural } from '../../components/format.ts';
import { Picture, PictureRow } from '../../components/Picture.tsx';
import { Scroller } from '../../components/Scroller.tsx';
import { Term, Tip } from '../../components/Term.tsx';
import type { Explanation, Vote } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';

/** Bars laid end to end, so that they can be seen to add up to the score. */
function Groups({ user, image, score, groups }: Pick<Explanation, 'user' | 'image' | 'score' | 'groups'>) {
  const titles = [
    `${user}’s own tags`,
    `Copies of ${user}’s tags on ${image.title}, made in step 1 from`,
    `Copies of ${user}’s tags on other pictures`,
    'The tags of users whom step 3 finds alike, on',
  ];
  const ends = groups.map((_, place) => groups.slice(0, place + 1).reduce((sum, { value }) => sum + value, 0));
  const low = Math.min(0, ...ends);
  const span = Math.max(0, ...ends) - low || 1;
  const bar = (start: number, value: number) => (
    <span class="track">
      <span
        class={value < 0 ? 'takes' : undefined}
        style={{
          marginLeft: `${(100 * (Math.min(start, start + value) - low)) / span}%`,
          width: `${(100 * Math.abs(value)) / span}%`,
        }}
      />
    </span>
  );
  return (
    <ol class="vote-groups">
      {groups.map(
        ({ value, pictures }, place) =>
          value !== 0 && (
            <li key={titles[place]}>
              <span>{titles[place]}</span>
              <PictureRow images={pictures} />
              {bar(ends[place - 1] ?? 0, value)}
              <span>{value > 0 ? `+${figure(value)}` : figure(value)}</span>
            </li>
          ),
      )}
      <li class="sum">
        <span>The score</span>
        <PictureRow images={[image]} />
        {bar(0, score)}
        <span>{figure(score)}</span>
      </li>
    </ol>
  );
}

function PartRow({ part, user }: { part: Vote; user: string }) {
  const { triplet, weight, affinities, value } = part;
  return (
    <tr>
      <th scope="row">
        <span class="triplet">
          {triplet.image.path && <Picture image={triplet.image} />}
          <span>
            {triplet.user === user ? <b>{user}</b> : triplet.user}: “{triplet.tag}” on {triplet.image.title}
            <small>{triplet.source ? `copied in step 1 from ${triplet.source.title}` : 'original'}</small>
          </span>
        </span>
      </th>
      <td>{figure(weight)}</td>
      {['user', 'topic', 'image'].map((mode, place) => (
        <td key={mode}>× {fixed(affinities[place] ?? 0)}</td>
      ))}
      <td class="total">{figure(value)}</td>
    </tr>
  );
}

/** One score, split exactly into the triplets behind it. An empty `why` opens the best new picture. */
export function Why() {
  const scene = useScene();
  const image = scene.route.why;
  const explanation = useAnswer(
    'explain',
    image !== undefined && scene.isPublished
      ? { query: scene.query, image: image || null, hide: scene.route.hide }
      : undefined,
  );
  return (
    <Answer to={explanation}>
      {({ user, image, score, stored, groups, parts, remainder, others }) => (
        <Exhibit name="why" title="Why this picture?" class="panel why">
          <header>
            <h2>Why {image.title}?</h2>
            <button type="button" class="small" onClick={() => scene.update({ why: undefined })}>
              Close
            </button>
          </header>
          <p class="hint">
            {stored > 0 ? `Before step 3, its cell held ${figure(stored)}.` : 'Before step 3, its cell was empty.'} Step
            3 rebuilt it as {figure(score)}, from these votes of the whole tensor:
          </p>
          <Groups user={user} image={image} score={score} groups={groups} />
          <Disclosure name="votes" title="The single votes">
            <p class="hint">
              Every <Term of="triplet" /> in the tensor votes. Its vote is its weight, times how alike the model finds
              its user, topic and picture to those asked about.
            </p>
            <Scroller label="The parts of the score">
              <table>
                <thead>
                  <tr>
                    <th scope="col">Triplet</th>
                    <th scope="col">Weight</th>
                    {['User', 'Topic', 'Picture'].map((mode) => (
                      <th key={mode} scope="col">
                        <Tip
                          note={`An entry of the projector UUᵀ: 1 is full agreement, 0 none, and below 0 opposition. A ${mode.toLowerCase()} that the kept patterns miss is below 1 even with itself.`}
                        >
                          {mode}
                        </Tip>
                      </th>
                    ))}
                    <th scope="col">Vote</th>
                  </tr>
                </thead>
                <tbody>
                  {parts.map((part) => (
                    <PartRow
                      key={JSON.stringify([part.triplet.user, part.topic.number, part.triplet.image.name])}
                      part={part}
                      user={user}
                    />
                  ))}
                  <tr>
                    <th scope="row" colSpan={5}>
                      {plural(others, 'other entry', 'other entries')}, together
                    </th>
                    <td class="total">{figure(remainder)}</td>
                  </tr>
                </tbody>
                <tfoot>
                  <tr>
                    <th scope="row" colSpan={5}>
                      Score
                    </th>
                    <td class="total">{figure(score)}</td>
                  </tr>
                </tfoot>
              </table>
            </Scroller>
          </Disclosure>
        </Exhibit>
      )}
    </Answer>
  );
}
