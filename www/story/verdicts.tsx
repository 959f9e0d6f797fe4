/** The figures in which TFC meets real data, loses, and is mended. Their controls keep a number in the key `round`. */
import { useScene } from '../state/scene.ts';
import { Choice, Slider } from './controls.tsx';
import { type RecallBar, Recalls } from './Recalls.tsx';

const PUBLISHED: RecallBar = { rung: 'published', label: 'TFC, as published', kind: 'paper' };
const SEARCH: RecallBar = { rung: 'tag-search', label: 'A plain tag search', kind: 'rival' };
const FEWER_PATTERNS: RecallBar = { rung: 'low-user-rank', label: 'TFC with a low rank', kind: 'paper' };

/** The main rungs of the experiment `ladder`. Each keeps the changes above it. */
const SOFTENED: RecallBar[] = [
  { rung: 'graded-users', label: 'People by degree', kind: 'ours' },
  { rung: 'graded-tags', label: '+ tags by degree', kind: 'ours' },
  { rung: 'graded-images', label: '+ pictures by degree', kind: 'ours' },
  { rung: 'soft', label: '+ boost = Soft TFC', kind: 'ours' },
];
export const CHANGES = SOFTENED.length;

/** One component draws all the screens of this chapter, so the bars move from one to the next. */
export function Verdicts({ shown }: { shown: 'guess' | 'result' | 'rank' | 'ladder' }) {
  const { round } = useScene().route;
  const bars = {
    guess: [SEARCH, PUBLISHED].map((bar) => ({ ...bar, isCovered: round === undefined })),
    result: [SEARCH, PUBLISHED],
    rank: [SEARCH, PUBLISHED, FEWER_PATTERNS],
    ladder: [
      SEARCH,
      { rung: 'ease', label: 'EASE, a strong rival', kind: 'rival' } as const,
      PUBLISHED,
      ...SOFTENED.map((bar, index) => ({ ...bar, isCovered: index >= (round ?? CHANGES) })),
    ],
  };
  return <Recalls bars={bars[shown]} />;
}

export const Guess = () => (
  <Choice
    label="Your guess"
    options={[
      ['TFC', { round: 0 }],
      ['the search', { round: 1 }],
    ]}
  />
);

export function Soften() {
  const { route, update } = useScene();
  return (
    <Slider
      label="Changes made"
      min={0}
      max={CHANGES}
      value={route.round ?? CHANGES}
      onChange={(round) => update({ round })}
    />
  );
}
