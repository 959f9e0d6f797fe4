import type { BuiltInLesson } from '../route/lesson.ts';

export const FAMILIES: BuiltInLesson = {
  title: 'The families of recommenders',
  collection: 'example',
  stops: [],
};
