import { useAnswer } from '../state/answers.ts';
import { lowerFirst, valueLabel } from '../state/words.ts';
import { count } from './format.ts';

const RANKS = ['user_rank', 'topic_rank', 'image_rank'];

/** What a parameter comes to on this data. */
export interface Outcome {
  number: number;
  text: string;
  /** For a rank, the mode's size. */
  size?: number;
}

/** It asks only about the parameters named. */
export function useOutcomes(names: string[]): Record<string, Outcome | undefined> {
  const ifAny = (...wanted: string[]) => (wanted.some((name) => names.includes(name)) ? {} : undefined);
  const report = useAnswer('data', ifAny('min_tag_uses', 'min_image_uses')).value?.report;
  const clusters = useAnswer('clustering', ifAny('topics', 'user_clusters')).value;
  const modes = useAnswer('spectra', ifAny(...RANKS)).value?.modes ?? [];
  const descriptor = useAnswer('values', ifAny('descriptor')).value?.autoDescriptor;
  const here = (number: number | null | undefined) =>
    typeof number === 'number' ? { number, text: count(number) } : undefined;
  const ranks = modes.map(({ rank, size }, mode) => [RANKS[mode], { number: rank, text: count(rank), size }]);
  return {
    min_tag_uses: here(report?.minTagUses),
    min_image_uses: here(report?.minImageUses),
    topics: here(clusters?.topics),
    user_clusters: here(clusters?.users),
    image_clusters: here(clusters?.images),
    descriptor: descriptor && {
      number: 0,
      text: lowerFirst(valueLabel('descriptor', descriptor)).replace(/ \(.*/, ''),
    },
    ...Object.fromEntries(ranks),
  };
}
