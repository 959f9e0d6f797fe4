import type { EmptyList as Empty } from '../../pkg/model/tfc.js';
import { parseChanges } from '../../route/fragment.ts';
import { useScene } from '../../state/scene.ts';
import { inWords } from '../../state/words.ts';

interface Props {
  empty: Empty;
  /** The query, which must stay as it is while the remedy is applied. */
  user: string;
  tag: string | null;
}

/** Why nothing is listed, with a button for the change that mends it. */
export function EmptyList({ empty: { cause, reason, remedy }, user, tag }: Props) {
  const { isHidden, update } = useScene();
  const isOffered = remedy?.settings.every(([name]) => name === 'tag' || !isHidden(name === 'hide' ? 'model' : name));
  return (
    <p class="note empty-list" data-cause={cause}>
      <span>
        <b>Nothing to recommend.</b> {inWords(reason)}
      </span>
      {remedy && isOffered && (
        <button
          type="button"
          onClick={() => update({ user, tag: tag ?? undefined, ...parseChanges(Object.fromEntries(remedy.settings)) })}
        >
          {remedy.label}
        </button>
      )}
    </p>
  );
}
