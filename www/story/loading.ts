import { useLayoutEffect } from 'preact/hooks';
import { persevere } from '../state/activity.ts';
import type { Scene } from '../state/scene.ts';
import type { OpenCollection } from '../workspace/workspace.ts';

const ready = new WeakMap<() => Promise<OpenCollection>, OpenCollection>();

/** Gives a figure's scene its collection. One that has been loaded before is given at once, so the figure does not blink. */
export function useLoaded(scene: Scene | undefined, load: () => Promise<OpenCollection>): void {
  const give = (loaded: OpenCollection) =>
    scene?.collection || scene?.dispatch((workspace) => ({ ...workspace, loaded }));
  const known = ready.get(load);
  if (known) give(known);
  useLayoutEffect(() => {
    if (known) return;
    return persevere(async () => {
      const loaded = await load();
      ready.set(load, loaded);
      give(loaded);
    });
  }, [scene]);
}
