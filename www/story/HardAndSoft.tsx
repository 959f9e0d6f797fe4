/** How much other tags count for one query: in TFC's topics, and by Soft TFC's graded affinity. */
import { fixed } from '../components/format.ts';
import { useAnswer } from '../state/answers.ts';
import { useScene } from '../state/scene.ts';

/** The tags that are compared for each query. All of them are the sample's. */
export const COMPARED: Record<string, string[]> = {
  dog: ['dog', 'puppy', 'pet', 'cat', 'bird', 'fish'],
  car: ['car', 'vehicle', 'taxi', 'bus', 'boat', 'plane'],
};

function Share({ value, kind }: { value: number | undefined; kind: string }) {
  return (
    <td>
      <span class={`share ${kind}`}>
        <span style={{ width: `${100 * (value ?? 0)}%` }} />
      </span>
      {value === undefined ? '…' : Number.isInteger(value) ? value : fixed(value)}
    </td>
  );
}

export function HardAndSoft() {
  const query = useScene().route.tag ?? '';
  const topics = useAnswer('topics', {}).value;
  const graded = useAnswer('tagAffinities', { name: query, top: 1000 });
  const topicOf = (tag: string) => topics?.history.at(-1)?.[topics.tags.indexOf(tag)];
  const affinityOf = (tag: string) => {
    const row = graded.stale ? undefined : graded.value;
    return row && (tag === query ? 1 : (row.neighbours.find(({ name }) => name === tag)?.affinity ?? row.floor));
  };
  return (
    <table class="hard-and-soft">
      <caption>If you ask for “{query}”, how much does each tag count?</caption>
      <thead>
        <tr>
          <td />
          <th scope="col">
            <b>TFC</b> in its topic, or not
          </th>
          <th scope="col">
            <b>Soft TFC</b> by degree
          </th>
        </tr>
      </thead>
      <tbody>
        {COMPARED[query]?.map((tag) => (
          <tr key={tag}>
            <th scope="row">{tag}</th>
            <Share kind="paper" value={topics && Number(topicOf(tag) === topicOf(query))} />
            <Share kind="ours" value={affinityOf(tag)} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}
