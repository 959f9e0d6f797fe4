/** How the menu names a collection. */
import { plural } from '../components/format.ts';
import { type Entry, entries, isKept } from '../state/entries.ts';

function sizeOf(bytes: number): string {
  const [unit, value] = bytes < 1e6 ? ['kB', Math.ceil(bytes / 1e3)] : ['MB', Math.round(bytes / 1e5) / 10];
  return `${value} ${unit}`;
}

export function labelOf({ id, name, taggings, pictures, size }: Entry): string {
  const older = entries.value.filter((other) => other.name === name && other.id < id).length;
  const parts = [
    taggings > 0 && plural(taggings, 'tagging'),
    pictures > 0 && plural(pictures, 'picture'),
    isKept(id) ? sizeOf(size) : 'not kept',
  ];
  return `${name}${older > 0 ? ` (${older + 1})` : ''} · ${parts.filter(Boolean).join(', ')}`;
}
