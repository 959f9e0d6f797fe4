/** A lesson: stops that are states of the real page, each with words. As JSON it travels in links and project files. */
import type { Fragment } from './fragment.ts';
import { isPackable, packed, TOO_LARGE, unpacked } from './packing.ts';

export interface Stop {
  /** It ties answers to the stop, even if the stop is later moved or reworded. */
  id?: string;
  title: string;
  /** Text. `{{name}}` quotes one of the live model's numbers, and `[[word]]` is explained by the glossary. */
  caption: string;
  question?: string;
  answer?: string;
  /** Whether students answer the question, and commit a prediction before they see the figure. */
  isHomework?: boolean;
  /** It names no collection, unless that is a built-in one, which the stop then plays on. */
  state: Fragment;
  /** The collection that was open when it was written. Only the editor knows it. */
  madeOn?: string;
  /** A parameter that the model must read for the caption to be true, and what to say if it does not. */
  needs?: [string, string];
}

export interface Lesson {
  /** It ties answers to the lesson, even if the lesson is later edited. */
  id?: string;
  title: string;
  stops: Stop[];
}

export interface BuiltInLesson extends Lesson {
  /** The collection of every stop that names none. The default is whichever is open. */
  collection?: 'sample' | 'toy' | 'example';
}

export type Question = Stop & { id: string; question: string };

/** A lesson that has homework. */
export interface Assignment extends Lesson {
  id: string;
  questions: Question[];
}

export const isQuestion = (stop: Stop): stop is Question => !!(stop.isHomework && stop.id && stop.question?.trim());

export function assignmentOf(lesson: Lesson): Assignment | undefined {
  const questions = lesson.stops.filter(isQuestion);
  return lesson.id && questions.length > 0 ? { ...lesson, id: lesson.id, questions } : undefined;
}

const MAX_STOPS = 1000;
export const LESSON_LIMIT = 'A lesson can have at most 1,000 stops and 1 MB of text.';

/** What travels of a lesson. Only homework needs ids, so other lessons' links are shorter without them. */
const published = (lesson: Lesson): Lesson => ({
  id: assignmentOf(lesson)?.id,
  title: lesson.title,
  stops: lesson.stops.map((stop) => {
    const { title, caption, question, answer, state, needs } = stop;
    return {
      title,
      caption,
      question,
      answer,
      state,
      needs,
      ...(isQuestion(stop) && { id: stop.id, isHomework: true }),
    };
  }),
});

export const isWithinLimit = (lesson: Lesson): boolean =>
  lesson.stops.length <= MAX_STOPS && isPackable(published(lesson));

/** The value of the key `lesson` that holds this lesson. */
export const packLesson = (lesson: Lesson): string => packed(published(lesson));

const textOf = (value: unknown) => (typeof value === 'string' ? value : '');

/** Returns the lesson, or a message that says why there is none. */
export function unpackLesson(text: string): { lesson?: Lesson; refusal?: string } {
  const value = unpacked(text);
  const { id, title, stops } = (value ?? {}) as Partial<Lesson>;
  if (value === TOO_LARGE || (Array.isArray(stops) && stops.length > MAX_STOPS))
    return { refusal: `The lesson in this link is too large. ${LESSON_LIMIT}` };
  if (!Array.isArray(stops) || stops.length === 0)
    return { refusal: 'The lesson in this link is damaged. It may have been cut short when it was copied.' };
  const stopOf = (stop: Partial<Stop> | null): Stop => ({
    title: textOf(stop?.title),
    caption: textOf(stop?.caption),
    question: textOf(stop?.question),
    answer: textOf(stop?.answer),
    state: Object.fromEntries(Object.entries(stop?.state ?? {}).map(([name, value]) => [name, textOf(value)])),
    needs: stop?.needs && [textOf(stop.needs[0]), textOf(stop.needs[1])],
    ...(stop?.isHomework && { id: textOf(stop.id), isHomework: true }),
  });
  return { lesson: { id: textOf(id) || undefined, title: textOf(title), stops: stops.map(stopOf) } };
}
