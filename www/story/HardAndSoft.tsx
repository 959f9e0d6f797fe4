/** How much other tags count for one query: in TFC's topics, and by Soft TFC's graded affinity. */
import { useAnswer } from '../state/answers.ts';
import { useScene } from '../state/scene.ts';

/** The tags that are compared for each query. All of them are the sample's. */
export const COMPARED: Record<string, string[]> = {
  dog: ['dog', 'puppy', 'pet', 'bird'],
  car: ['car', 'vehicle', 'taxi', 'boat'],
};

/** Any weight above 0 stays visible. */
const MIN_SCALE = 0.07;

/** As in the sheets, a mark's area is its weight. */
function Share({ value, kind }: { value: number | undefined; kind: string }) {
  return (
    <td>
      <span class={`share ${kind}`} style={{ scale: String(value ? Math.max(MIN_SCALE, Math.sqrt(value)) : 0) }} />
      {value === undefined ? '…' : value.toLocaleString('en', { maximumSignificantDigits: 1 })}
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
      <caption>How much each tag counts if you ask for “{query}”</caption>
      <thead>
        <tr>
          <td />
          <th scope="col">
            <b>TFC</b> in its topic, or not
          </th>
          <th scope="col">
            <b>Better</b> by degree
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
