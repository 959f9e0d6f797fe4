/** How MobileNet is getting on with the open collection's pictures. */
import { signal } from '@preact/signals';
import { labRun } from './lab.ts';
import { page } from './page.ts';

/** `total` is 0 while something is being downloaded. */
export const describing = signal<{ done: number; total: number } | undefined>(undefined);

/** The name of step 1's panel that shows each descriptor. */
export const SIGHT = 'sight';

/** Unsets all that asks for MobileNet, which also stops it. Back goes on from where it was. */
export function doWithoutMobileNet(): void {
  const { route, parameter, update } = page;
  const pin = new URLSearchParams(route.pin);
  pin.delete('descriptor', 'mobilenet');
  labRun.value = undefined;
  update({
    ...(parameter('descriptor') === 'mobilenet' && { parameters: { descriptor: undefined } }),
    ...(route.sweep === 'descriptor' && { sweep: undefined, values: undefined }),
    ...(route.second === 'descriptor' && { second: undefined, second_values: undefined }),
    pin: route.pin && String(pin),
    open: route.open.filter((name) => name !== SIGHT),
  });
}
