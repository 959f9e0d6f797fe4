/** The tensor of a very small collection, with every cell drawn, and the recommendations that can be read from it. */
import type { ComponentChildren } from 'preact';
import { Thumbnail } from '../../components/Picture.tsx';
import type { Sheets } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';
import { Arc, SheetDrawing } from './SheetDrawing.tsx';
import { type Layout, layOut, type Side } from './sheetLayout.ts';

const DESCRIPTIONS: Record<Side, string> = {
  sheet: 'One person’s sheet, with a row for each tag and a column for each picture.',
  stack: 'A stack of sheets, one for each person. Few of the cells are filled.',
  person: 'One person’s sheet at the front of the stack, with a row for each tag or topic.',
  tags: 'All sheets laid over each other. Tags on the same pictures are outlined as one topic.',
  people: 'A row for each person, and a column for each picture.',
  patterns: 'The kept patterns, above each person’s row as it is rebuilt from them.',
};

function Key({ sheets, layout, side }: { sheets: Sheets; layout: Layout; side: Side }) {
  const { edits } = useScene();
  const isFilled = sheets.after.some((row, user) =>
    row.some((weight, image) => weight > 0.02 && sheets.before[user]?.[image] === 0),
  );
  return (
    <p class="sheet-key">
      <span class="given">tagged</span>
      {sheets.triplets.some(({ source }) => source) && <span class="copy">copied</span>}
      {layout.isByPerson && isFilled && <span class="filled">filled in</span>}
      {side === 'patterns' && sheets.patterns.flat().some((value) => value < -0.02) && (
        <span class="negative">subtracts</span>
      )}
      {edits.some(({ kind }) => kind === 'remove') && <span class="hidden">hidden</span>}
    </p>
  );
}

function Earnings({ user, tag, listed }: Sheets) {
  return (
    <div class="earnings" role="status">
      <p>
        Recommended to {user} <br />
        {tag && `for “${tag}”`}
      </p>
      <ol>
        {listed
          .toSorted((a, b) => a.step - b.step)
          .map(({ image, step }) => (
            <li key={image.name} class={`step-${step}`} data-recommendation={image.name}>
              <Thumbnail image={image} />
              <small>step {step}</small>
            </li>
          ))}
        {listed.length === 0 && <li class="none">none</li>}
      </ol>
    </div>
  );
}

export interface SheetFigureProps {
  side?: Side;
  /** The names of tags and pictures, in the order in which they are drawn. */
  order?: string[];
  /** Whether to draw arcs from the front person's pictures to the look-alikes that got their tags. */
  hasArcs?: boolean;
  /** Draws on the front sheet. */
  overlay?(layout: Layout, sheets: Sheets): ComponentChildren;
  /** It stands below the drawing. The default is the list of recommendations. */
  below?(sheets: Sheets): ComponentChildren;
}

export function SheetFigure({ side = 'person', order = [], hasArcs, overlay, below }: SheetFigureProps) {
  const { query } = useScene();
  const { value: sheets, refusal } = useAnswer('sheets', query);
  if (!sheets) return <p class={refusal ? 'note' : 'waiting'}>{refusal ?? 'Starting the model…'}</p>;
  const front = sheets.user;
  const layout = layOut(sheets, side, front, order);
  const highlighted = side === 'person' ? sheets.tag : layout.isByPerson ? front : undefined;
  const copies = sheets.triplets.filter(({ user }) => hasArcs && user === front);
  return (
    <div class="sheet-figure">
      <Key sheets={sheets} layout={layout} side={side} />
      <SheetDrawing
        sheets={sheets}
        layout={layout}
        side={side}
        highlighted={highlighted ?? undefined}
        label={DESCRIPTIONS[side]}
      >
        {copies.map(
          ({ source, image }) => source && <Arc key={image.name} layout={layout} from={source.name} to={image.name} />,
        )}
        {overlay?.(layout, sheets)}
      </SheetDrawing>
      <div class="sheet-below">{below ? below(sheets) : <Earnings {...sheets} />}</div>
    </div>
  );
}
