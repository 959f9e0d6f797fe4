/** The figures in which TFC meets real data, loses, and is mended. Their controls keep `guess` and `changes` in the screen's own scene. */
import { useScene } from '../state/scene.ts';
import { Choice, Slider } from './controls.tsx';
import { type RecallBar, Recalls } from './Recalls.tsx';

const PUBLISHED: RecallBar = { rung: 'published', label: 'TFC', kind: 'paper' };
const SEARCH: RecallBar = { rung: 'tag-search', label: 'Tag search', kind: 'rival' };
const FEWER_PATTERNS: RecallBar = { rung: 'low-user-rank', label: 'TFC, low rank', kind: 'paper' };

/** The main rungs of the experiment `ladder`. Each keeps the changes above it. */
const GRADED: RecallBar[] = [
  { rung: 'graded-tags', label: 'Soft people and tags', kind: 'ours' },
  { rung: 'graded-images', label: '+ soft musicians', kind: 'ours' },
];
const BOOSTED: RecallBar = { rung: 'soft', label: '+ boost = Soft TFC', kind: 'ours' };
const EASE: RecallBar = { rung: 'ease', label: 'The strongest rival, EASE', kind: 'rival' };

/** One component draws all the screens of these chapters, so the bars move from one to the next. */
export function Verdicts({ shown }: { shown: 'guess' | 'result' | 'rank' | 'graded' | 'boosted' }) {
  const { guess, changes = GRADED.length } = useScene().fragment;
  const earlier = [SEARCH, PUBLISHED, FEWER_PATTERNS];
  const bars = {
    guess: [SEARCH, PUBLISHED].map((bar) => ({ ...bar, isCovered: guess === undefined })),
    result: [SEARCH, PUBLISHED],
    rank: earlier,
    graded: [...earlier, ...GRADED.map((bar, index) => ({ ...bar, isCovered: index >= Number(changes) }))],
    boosted: [...earlier, ...GRADED, BOOSTED, EASE],
  };
  return <Recalls bars={bars[shown]} />;
}

export const Guess = () => (
  <Choice
    label="Your guess"
    options={[
      ['TFC', { parameters: { guess: 'tfc' } }],
      ['the search', { parameters: { guess: 'search' } }],
    ]}
  />
);

export function Soften() {
  const { fragment, update } = useScene();
  return (
    <Slider
      label="Changes made"
      min={0}
      max={GRADED.length}
      value={Number(fragment.changes ?? GRADED.length)}
      onChange={(changes) => update({ parameters: { changes: String(changes) } })}
    />
  );
}
