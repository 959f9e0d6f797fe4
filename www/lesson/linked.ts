import { computed } from '@preact/signals';
import { unpackLesson } from '../route/lesson.ts';
import { page } from '../state/page.ts';
import { PLAN } from './plan.ts';

/** The value of the key `lesson` that names the built-in lesson. */
export const PLAN_NAME = 'plan';

/** The lesson that the fragment names or holds. It is `undefined` if there is none, or if it is damaged. */
export const linkedLesson = computed(() =>
  page.route.lesson === PLAN_NAME ? PLAN : unpackLesson(page.route.lesson ?? ''),
);
