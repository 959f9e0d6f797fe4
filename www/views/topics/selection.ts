import type { TopicsView } from '../../pkg/model/tfc.js';
import type { Changes } from '../../route/fragment.ts';
import { useAnswer } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';

/** What is selected in the map, the cards and the silhouette plot alike. */
export interface Selection {
  /** An index into the list of tags. */
  tag: number | undefined;
  topic: number | undefined;
}

const finalTopics = (view: TopicsView): number[] => view.history.at(-1) ?? [];

/** A selected tag brings its topic, so the selection follows it when topics are numbered anew. */
export function useSelection(view: TopicsView | undefined): Selection {
  const { route } = useScene();
  const text = route.word;
  const found = useAnswer('find', text ? { among: 'tags', text } : undefined);
  if (!view) return { tag: undefined, topic: undefined };
  const tag = view.tags.indexOf((found.stale ? text : found.value?.name) ?? '');
  if (tag >= 0) return { tag, topic: finalTopics(view)[tag] };
  const topic = route.topic ?? 0;
  return { tag: undefined, topic: view.cards[topic - 1] && topic };
}

export const selectingTag = (word: string | undefined): Changes => ({ word, topic: undefined });
