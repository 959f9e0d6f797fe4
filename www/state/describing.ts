/** How MobileNet is getting on with the open collection's pictures. */
import { signal } from '@preact/signals';
import { labRun } from './lab.ts';
import { field, update } from './url.ts';

/** `total` is 0 while something is being downloaded. */
export const describing = signal<{ done: number; total: number } | undefined>(undefined);

/** The name of step 1's panel that shows each descriptor. */
export const SIGHT = 'sight';

/** Unsets all that asks for MobileNet, which also stops it. Back goes on from where it was. */
export function doWithoutMobileNet(): void {
  const pin = new URLSearchParams(field('pin'));
  pin.delete('descriptor', 'mobilenet');
  const open = field('open')
    ?.split(',')
    .filter((name) => name !== SIGHT);
  labRun.value = undefined;
  update({
    ...(field('descriptor') === 'mobilenet' && { descriptor: undefined }),
    ...(field('sweep') === 'descriptor' && { sweep: undefined, values: undefined }),
    ...(field('second') === 'descriptor' && { second: undefined, second_values: undefined }),
    pin: field('pin') && String(pin),
    open: open?.join() || undefined,
  });
}
