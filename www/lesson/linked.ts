import { computed } from '@preact/signals';
import { unpackLesson } from '../route/lesson.ts';
import { page } from '../state/page.ts';
import { BUILT_IN_LESSONS } from './builtIn.ts';

/** The lesson that the fragment names or holds. It is `undefined` if there is none, or if it is damaged. */
export const linkedLesson = computed(() => {
  const { lesson = '' } = page.route;
  return BUILT_IN_LESSONS.get(lesson) ?? unpackLesson(lesson);
});
