import { computed } from '@preact/signals';
import { unpackLesson } from '../route/lesson.ts';
import { page } from '../state/page.ts';
import { BUILT_IN_LESSONS } from './builtIn.ts';

/** The lesson that the fragment names or holds, or why there is none. */
export const linked = computed((): ReturnType<typeof unpackLesson> => {
  const { lesson: text = '' } = page.route;
  const lesson = BUILT_IN_LESSONS.get(text);
  return lesson ? { lesson } : unpackLesson(text);
});
