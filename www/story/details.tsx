/** Small additions to the figure of sheets, each for one screen. */
import { count, percent } from '../components/format.ts';
import type { Sheets } from '../pkg/model/tfc.js';
import type { Changes } from '../route/fragment.ts';
import { useAnswer } from '../state/answers.ts';
import { Arc } from '../views/toy/SheetDrawing.tsx';
import type { Layout } from '../views/toy/sheetLayout.ts';

const BANANA = 'banana.webp';

export const MOON_ACCEPTED: Changes = {
  edits: [{ kind: 'mark', image: BANANA, neighbour: 'crescent-moon.webp', positive: true }],
};

/** Marks the banana's nearest picture while the model refuses to copy to it. */
export function MoonArc({ layout }: { layout: Layout }) {
  const nearest = useAnswer('feedback', { image: BANANA }).value?.rounds.at(-1)?.neighbours[0];
  return nearest && !nearest.positive ? <Arc layout={layout} from={BANANA} to={nearest.image.name} isRefused /> : null;
}

export function Filled({ sheets: { users, tags, images, triplets } }: { sheets: Sheets }) {
  const cells = users.length * tags.length * images.length;
  return (
    <p class="figure-total">
      <b>{count(triplets.length)}</b> of {users.length} × {tags.length} × {images.length} = {count(cells)} cells are
      filled, or <b>{percent(triplets.length / cells)}</b>
    </p>
  );
}
