/** How the menu names a collection. */
import { plural } from '../components/format.ts';
import { isKept } from '../state/page.ts';
import { type Listed, titleOf } from '../workspace/library.ts';

function sizeOf(bytes: number): string {
  const [unit, value] = bytes < 1e6 ? ['kB', Math.ceil(bytes / 1e3)] : ['MB', Math.round(bytes / 1e5) / 10];
  return `${value} ${unit}`;
}

export function labelOf(listed: Listed): string {
  const { id, taggings, pictures, size } = listed;
  const parts = [
    taggings > 0 && plural(taggings, 'tagging'),
    pictures > 0 && plural(pictures, 'picture'),
    isKept(id) ? sizeOf(size) : 'not kept',
  ];
  return `${titleOf(listed)} · ${parts.filter(Boolean).join(', ')}`;
}
