/** One recommendation's score, as the sum of the votes behind it. */
import { fixed } from '../components/format.ts';
import { Thumbnail } from '../components/Picture.tsx';
import { useAnswer } from '../state/answers.ts';
import { useScene } from '../state/scene.ts';

export function Votes() {
  const { query, route, update } = useScene();
  const listed = useAnswer('sheets', query).value?.listed ?? [];
  const explanation = useAnswer('explain', { query, image: route.why ?? null }).value;
  if (!explanation) return <p class="waiting">Starting the model…</p>;
  const { user, image, score, parts } = explanation;
  return (
    <div class="votes-figure">
      <ol class="choices" aria-label={`${user}’s list`}>
        {listed.map((one) => (
          <li key={one.image.name}>
            <button
              type="button"
              class="picture"
              aria-pressed={one.image.name === image.name}
              onClick={() => update({ why: one.image.name })}
            >
              <Thumbnail image={one.image} />
              {fixed(one.score, 3)}
            </button>
          </li>
        ))}
      </ol>
      <table>
        <thead>
          <tr>
            <th scope="col">voter</th>
            <th scope="col">weight</th>
            <th scope="col">say in {user}’s row</th>
            <th scope="col">vote</th>
          </tr>
        </thead>
        <tbody>
          {parts
            .toSorted((a, b) => a.triplet.user.localeCompare(b.triplet.user))
            .map(({ triplet, weight, affinities: [say], value }) => (
              <tr key={triplet.user}>
                <th scope="row">
                  <span>
                    <b>{triplet.user}</b> <Thumbnail image={triplet.image} /> “{triplet.tag}”
                  </span>
                </th>
                <td>{fixed(weight, 3)}</td>
                <td>× {fixed(say, 3)}</td>
                <td class="total">= {fixed(value, 3)}</td>
              </tr>
            ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row" colSpan={3}>
              The score is their sum
            </th>
            <td class="total">{fixed(score, 3)}</td>
          </tr>
        </tfoot>
      </table>
    </div>
  );
}
