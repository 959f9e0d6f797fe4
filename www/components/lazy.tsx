import { signal } from '@preact/signals';
import type { FunctionComponent } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { DownloadError } from '../engine/packed.ts';
import { persevere } from '../state/activity.ts';
import { hasUnkeptCollection } from '../state/page.ts';

const isHostThere = () =>
  fetch('./', { cache: 'no-store' }).then(
    ({ ok }) => ok,
    () => false,
  );

/** A component whose code is fetched when it is first shown. The page is busy meanwhile. */
export function lazy(load: () => Promise<{ default: FunctionComponent }>): FunctionComponent {
  const loaded = signal<FunctionComponent | undefined>(undefined);
  const fetchCode = async (isRetry: boolean) => {
    try {
      loaded.value = (await load()).default;
    } catch (error) {
      // Some browsers never fetch a module twice in one page. The address holds the whole state.
      if (isRetry && !hasUnkeptCollection() && (await isHostThere())) return new Promise(() => location.reload());
      throw new DownloadError('This part of the page', error);
    }
  };
  return () => {
    useLayoutEffect(() => (loaded.peek() ? undefined : persevere(fetchCode)), []);
    const Component = loaded.value;
    return Component ? <Component /> : null;
  };
}
