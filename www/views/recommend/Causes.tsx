/** Which step put each picture in the list. */

import { count, plural } from '../../components/format.ts';
import type { Cause, List } from '../../pkg/model/tfc.js';
import { useScene } from '../../state/scene.ts';
import { useLowerRanks } from '../tensor/lowRanks.ts';

const CAUSES: Record<Cause, [badge: string, sentence: string]> = {
  given: ['tagged', 'The user has already tagged it.'],
  topic: ['step 2', 'The user gave it another tag of the same topic.'],
  copied: ['step 1', 'It got a copy of the user’s tags, and would be listed even without step 3.'],
  lifted: ['steps 1 and 3', 'It got a copy of the user’s tags, and step 3 then lifted it into the list.'],
  filled: ['step 3', 'Its cell was empty until step 3 filled it.'],
};

export function CauseMark({ cause }: { cause: Cause }) {
  return (
    <span class="cause" data-cause={cause}>
      {CAUSES[cause][0]}
    </span>
  );
}

/** Says what step 3 does to this list, by comparing it with the list of the tensor itself. */
export function describeEffect({ effect, items, user }: List): string {
  if (!effect || items.length === 0) return '';
  const added = effect.added === 0 ? 'none' : count(effect.added);
  return `Step 3 put ${added} of the ${plural(items.length, 'picture')} in ${user}’s list.`;
}

export function CauseKey({ list }: { list: List }) {
  const lowerRanks = useLowerRanks();
  const { isHidden, update } = useScene();
  const present = (Object.keys(CAUSES) as Cause[]).filter((cause) => list.items.some((item) => item.cause === cause));
  if (present.length === 0) return null;
  const isByCopies = present.includes('copied') && !present.includes('filled');
  const lower = isByCopies && lowerRanks;
  return (
    <ul class="hint causes">
      {present.map((cause) => (
        <li key={cause}>
          <CauseMark cause={cause} /> {CAUSES[cause][1]}
        </li>
      ))}
      <li>
        {describeEffect(list)}{' '}
        {lower && (
          <button type="button" class="link" onClick={lower}>
            Try low ranks
          </button>
        )}
        {isByCopies && !lower && !isHidden('propagation') && (
          <button type="button" class="link" onClick={() => update({ parameters: { propagation: 'none' }, why: '' })}>
            Turn step 1 off to see step 3 alone
          </button>
        )}
      </li>
    </ul>
  );
}
