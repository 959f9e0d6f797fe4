import { PictureRow } from '../../components/Picture.tsx';
import type { Changes } from './changes.ts';

/** Marks a picture that is new to the list, or that has moved up or down. */
export function Move({ changes, name }: { changes: Changes | undefined; name: string }) {
  const rise = changes?.rises.get(name);
  if (!changes || rise === 0) return null;
  return rise === undefined ? (
    <span class="move came">new</span>
  ) : (
    <span class="move">{rise > 0 ? `↑${rise}` : `↓${-rise}`}</span>
  );
}

export function Went({ changes }: { changes: Changes | undefined }) {
  if (!changes) return null;
  const isSame = [...changes.rises.values()].every((rise) => rise === 0);
  return (
    <div class="went" data-testid="went">
      <small>
        {changes.went.length > 0 ? 'Dropped:' : isSame ? 'The list is unchanged.' : 'Only the order changed.'}
      </small>
      <PictureRow images={changes.went} />
    </div>
  );
}
