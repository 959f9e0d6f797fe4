/** Which step put each picture in the list. */

import type { Cause, Item } from '../../pkg/model/tfc.js';
import { useScene } from '../../state/scene.ts';
import { useLowerRanks } from '../tensor/lowRanks.ts';

const CAUSES: Record<Cause, [steps: string, word: string, sentence: string]> = {
  given: ['', 'tagged', 'tagged so by the user'],
  topic: ['2', 'topic', 'given another tag of the same topic by the user'],
  copied: ['1', 'copied', 'given a copy of the user’s tags in step 1, and listed even without step 3'],
  lifted: ['13', 'lifted', 'given a copy in step 1, then lifted into the list by step 3'],
  filled: ['3', 'filled', 'an empty cell, which step 3 filled'],
};

export function CauseMark({ cause }: { cause: Cause }) {
  const [steps, word] = CAUSES[cause];
  return (
    <span class="cause" data-cause={cause}>
      {[...steps].map((step) => (
        <span key={step} class="step-number" data-step={step}>
          {step}
        </span>
      ))}
      {word}
    </span>
  );
}

export function CauseKey({ items }: { items: Item[] }) {
  const lowerRanks = useLowerRanks();
  const { isHidden, update } = useScene();
  const present = (Object.keys(CAUSES) as Cause[]).filter((cause) => items.some((item) => item.cause === cause));
  const isByCopies = present.includes('copied') && !present.includes('filled');
  const lower = isByCopies && lowerRanks;
  return (
    <ul class="hint causes">
      {present.map((cause) => (
        <li key={cause}>
          <CauseMark cause={cause} />: {CAUSES[cause][2]}.
        </li>
      ))}
      {lower && (
        <li>
          At the paper’s ranks step 3 changes little.{' '}
          <button type="button" class="link" onClick={lower}>
            Try low ranks
          </button>
        </li>
      )}
      {isByCopies && !lower && !isHidden('propagation') && (
        <li>
          Step 1 has reached all of these.{' '}
          <button
            type="button"
            class="link"
            onClick={() => update({ parameters: { propagation: 'none' }, why: undefined })}
          >
            Turn it off, to see step 3 alone
          </button>
        </li>
      )}
    </ul>
  );
}
