/** The colours of the map's dots. */
import { plural, topicColour } from '../../components/format.ts';
import type { Gallery } from '../../pkg/model/tfc.js';

/** More colours than this can't be told apart, so smaller classes share a grey with images of none. */
const MOST_COLOURS = 12;
const GREY = '#888';

/** The colour of the class with this index in the gallery's list. */
export function classColour({ classes }: Gallery, index = MOST_COLOURS): string {
  if (classes.length === 0) return topicColour(1);
  return index < MOST_COLOURS ? topicColour(index + 2) : GREY;
}

/** Lists only the classes of these images. */
export function ClassKey({ gallery, images }: { gallery: Gallery; images: number[] }) {
  const present = new Set(images.map((image) => gallery.classOf[image] ?? undefined));
  const named = gallery.classes.flatMap(([name], index) => (present.has(index) ? [{ name, index }] : []));
  if (named.length === 0) return null;
  const smaller = named.filter(({ index }) => index >= MOST_COLOURS);
  const greys = [
    smaller.length > 1 ? plural(smaller.length, 'smaller class', 'smaller classes') : smaller[0]?.name,
    present.has(undefined) && 'no class',
  ].filter(Boolean);
  const entries = named.filter(({ index }) => index < MOST_COLOURS);
  if (greys.length > 0) entries.push({ name: greys.join(', or '), index: MOST_COLOURS });
  return (
    <p class="hint class-key when-roomy">
      Dots by class:
      {entries.map(({ name, index }) => (
        <span key={index}>
          <i style={{ background: classColour(gallery, index) }} /> {name}
        </span>
      ))}
    </p>
  );
}
