import { type Signal, signal } from '@preact/signals';
import type { FunctionComponent } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { DownloadError } from '../engine/packed.ts';
import { persevere } from '../state/activity.ts';
import { hasUnkeptCollection } from '../state/page.ts';

const isHostThere = () =>
  fetch(location.pathname, { cache: 'no-store' }).then(
    ({ ok }) => ok,
    () => false,
  );

const fetched = new WeakMap<object, Signal<unknown>>();

/** The result of `load`, which is called when it is first needed. The page is busy meanwhile. */
export function useLazy<T>(load: () => Promise<T>): T | undefined {
  const loaded = (fetched.get(load) ?? signal(undefined)) as Signal<T | undefined>;
  fetched.set(load, loaded);
  const fetchCode = async (isRetry: boolean) => {
    try {
      loaded.value = await load();
    } catch (error) {
      // Some browsers never fetch a module twice in one page. The address holds the whole state.
      if (isRetry && !hasUnkeptCollection() && (await isHostThere())) return new Promise(() => location.reload());
      throw new DownloadError('This part of the page', error);
    }
  };
  useLayoutEffect(() => (loaded.peek() ? undefined : persevere(fetchCode)), [load]);
  return loaded.value;
}

/** A component whose code is fetched when it is first shown. */
export function lazy(load: () => Promise<{ default: FunctionComponent }>): FunctionComponent {
  return () => {
    const Component = useLazy(load)?.default;
    return Component ? <Component /> : null;
  };
}
