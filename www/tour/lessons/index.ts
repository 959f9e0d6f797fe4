import { computed } from '@preact/signals';
import { type Lesson, unpackLesson } from '../../route/lesson.ts';
import { page } from '../../state/page.ts';
import { PLAN } from './plan.ts';
import { TOUR } from './tour.ts';

/** By their names in the fragment's `lesson`. */
export const BUILT_IN_LESSONS = new Map<string | undefined, Lesson>([
  [undefined, TOUR],
  ['plan', PLAN],
]);

/** The one that the fragment names or holds. `undefined` if it is damaged. */
export const linkedLesson = computed(
  () => BUILT_IN_LESSONS.get(page.route.lesson) ?? unpackLesson(page.route.lesson ?? ''),
);
