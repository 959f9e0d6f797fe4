import { Link } from '../../components/Link.tsx';
import { Picture } from '../../components/Picture.tsx';
import { inWords } from '../../state/words.ts';
import { useChanges } from './changes.ts';
import { Move, Went } from './Moves.tsx';
import { useList } from './Ranking.tsx';

/** The recommendations, kept in sight while a step's parameters change. */
export function LiveStrip() {
  const list = useList();
  const { value, stale } = list;
  const changes = useChanges(list);
  if (!value) return null;
  return (
    <aside class="live-strip" aria-label="Current recommendations" aria-busy={stale}>
      <Link to={{ view: 'recommend' }} title={inWords(value.title)}>
        For <b>{value.user}</b>
        {value.tag && `, “${value.tag}”`}
      </Link>
      {value.empty && <span>Nothing is recommended. {inWords(value.empty.reason)}</span>}
      <ol class={stale ? 'stale' : undefined}>
        {value.items.map(({ image, weak }) => (
          <li key={image.name} data-recommendation={image.name} class={weak ? 'unsupported' : undefined}>
            <Picture image={image} />
            <Move changes={changes} name={image.name} />
          </li>
        ))}
      </ol>
      <Went changes={changes} />
    </aside>
  );
}
