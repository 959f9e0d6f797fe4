import type { BuiltInLesson, Lesson } from '../route/lesson.ts';
import { ASSIGNMENT } from './assignment.ts';
import { FAMILIES } from './families.ts';
import { PLAN } from './plan.ts';

/** Each stop names the lesson's collection, so that a copy of the lesson keeps it. */
const onItsCollection = ({ collection: data, ...lesson }: BuiltInLesson): Lesson =>
  data ? { ...lesson, stops: lesson.stops.map((stop) => ({ ...stop, state: { data, ...stop.state } })) } : lesson;

/** The lessons that come with the site, by their value of the key `lesson`. */
export const BUILT_IN_LESSONS = new Map(
  Object.entries({ plan: PLAN, families: FAMILIES, homework: ASSIGNMENT }).map(([name, lesson]) => [
    name,
    onItsCollection(lesson),
  ]),
);
