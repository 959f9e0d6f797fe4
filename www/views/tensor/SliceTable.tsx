import { figure, fixed } from '../../components/format.ts';
import { Picture } from '../../components/Picture.tsx';
import { Topic } from '../../components/Topic.tsx';
import type { ShownImage, ShownTopic, Slice } from '../../pkg/model/tfc.js';

/** Two significant digits at the size of the largest cell. */
const digitsFor = (largest: number): number =>
  largest > 0 ? Math.min(6, Math.max(2, 1 - Math.floor(Math.log10(largest)))) : 2;

export function HeatCell({ value, largest, isNew }: { value: number; largest: number; isNew?: boolean }) {
  const text = fixed(value, digitsFor(largest));
  const isZero = !/[1-9]/.test(text);
  const strength = `${Math.round(45 * Math.sqrt(Math.max(0, Math.min(1, value / largest))))}%`;
  return (
    <td
      class={isNew && value > 0 && !isZero ? 'heat new' : 'heat'}
      style={{ '--strength': strength }}
      title={figure(value)}
    >
      {isZero ? '·' : text.replace('0.', '.')}
    </td>
  );
}

/** A weight as a mark whose area is proportional to it. */
function MarkCell({ value, largest, isNew }: { value: number; largest: number; isNew: boolean }) {
  const text = fixed(value, digitsFor(largest));
  if (value <= 0 || !/[1-9]/.test(text)) return <td class="heat" title={figure(value)} />;
  const size = Math.sqrt(Math.min(1, value / largest));
  return (
    <td class={isNew ? 'heat has-mark new' : 'heat has-mark'} title={figure(value)}>
      <span role="img" aria-label={text} style={{ scale: String(size) }} />
    </td>
  );
}

export const SIDES = [
  ['before', 'Before step 3'],
  ['after', 'After step 3'],
] as const;

/** It depends on A alone, so that the scale holds still while ranks change. */
export const largestOf = (slices: Slice[]): number =>
  Math.max(...slices.flatMap(({ before }) => before.flat()), Number.MIN_VALUE);

/** Names a topic by its leading tag. */
export function ShortTopic({ topic }: { topic: ShownTopic }) {
  return <Topic topic={{ ...topic, label: topic.label.split(', ')[0] ?? '' }} />;
}

interface Props {
  slice: Slice;
  topics: ShownTopic[];
  images: ShownImage[];
  hasNumbers: boolean;
}

/** A user's topic × picture slice in the tensor A and in its reconstruction Â. */
export function SliceTable({ slice, topics, images, hasNumbers }: Props) {
  const Cell = hasNumbers ? HeatCell : MarkCell;
  const largest = largestOf([slice]);
  return (
    <table class="slice fitted" aria-label="Weights before and after step 3">
      <thead>
        <tr>
          <td />
          {images.map((image) => (
            <th key={image.name} scope="col">
              <Picture image={image} />
            </th>
          ))}
        </tr>
      </thead>
      {SIDES.map(([side, title]) => (
        <tbody key={side}>
          <tr>
            <th scope="rowgroup" colSpan={images.length + 1}>
              {title}
            </th>
          </tr>
          {topics.map((topic, row) => (
            <tr key={topic.number}>
              <th scope="row">
                <ShortTopic topic={topic} />
              </th>
              {images.map(({ name }, column) => (
                <Cell
                  key={name}
                  value={slice[side][row]?.[column] ?? 0}
                  largest={largest}
                  isNew={slice.before[row]?.[column] === 0}
                />
              ))}
            </tr>
          ))}
        </tbody>
      ))}
    </table>
  );
}
