/** What the last turn of a dial did to the list. */

import type { List, ShownImage } from '../../pkg/model/tfc.js';
import type { Asked } from '../../state/answers.ts';
import { type Scene, useScene } from '../../state/scene.ts';

/** Lists that follow each other within this time belong to one drag. */
const PAUSE_MS = 1200;

export interface Changes {
  /** For each picture that was listed before, how many places it has risen. */
  rises: Map<string, number>;
  went: ShownImage[];
}

const lastLists = new WeakMap<
  Scene,
  { query: string; dials: string; images: ShownImage[]; before?: ShownImage[]; time: number }
>();

export function useChanges({ value, stale }: Asked<List>): Changes | undefined {
  const scene = useScene();
  let last = lastLists.get(scene);
  if (!value) return undefined;
  if (!stale) {
    const query = JSON.stringify([
      scene.collection?.id,
      value.user,
      value.tag,
      scene.route.model,
      scene.route.hide,
      scene.route.top,
      scene.route.view,
      scene.route.tour,
    ]);
    const [dials, time] = [JSON.stringify(scene.subject), performance.now()];
    const images = value.items.map(({ image }) => image);
    if (last?.query !== query) last = { query, dials, images, time: Number.NEGATIVE_INFINITY };
    else if (last.dials !== dials)
      last = { query, dials, images, time, before: time - last.time < PAUSE_MS ? last.before : last.images };
    lastLists.set(scene, last);
  }
  const { before, images = [] } = last ?? {};
  if (!before) return undefined;
  const places = new Map(images.map(({ name }, place) => [name, place]));
  return {
    rises: new Map(before.map(({ name }, place) => [name, place - (places.get(name) ?? place)])),
    went: before.filter(({ name }) => !places.has(name)),
  };
}
