/** A lesson: stops that are states of the real page, each with words. As JSON it travels in links and project files. */
import type { Fragment } from './fragment.ts';
import { packed, unpacked } from './packing.ts';

export interface Stop {
  title: string;
  /** Text. `{{name}}` quotes one of the live model's numbers, and `[[word]]` is explained by the glossary. */
  caption: string;
  question?: string;
  answer?: string;
  /** It names no collection, unless that is a built-in one, which the stop then plays on. */
  state: Fragment;
  /** The collection that was open when it was written. Only the editor knows it. */
  madeOn?: string;
  /** A parameter that the model must read for the caption to be true, and what to say if it does not. */
  needs?: [string, string];
}

export interface Lesson {
  title: string;
  stops: Stop[];
}

export interface BuiltInLesson extends Lesson {
  /** The collection of every stop that names none. The default is whichever is open. */
  collection?: 'sample' | 'toy' | 'example';
}

const textOf = (value: unknown) => (typeof value === 'string' ? value : '');

/** The value of the key `lesson` that holds this lesson. */
export const packLesson = ({ title, stops }: Lesson): string =>
  packed({
    title,
    stops: stops.map(({ title, caption, question, answer, state, needs }) => ({
      title,
      caption,
      question,
      answer,
      state,
      needs,
    })),
  });

/** Returns `undefined` if the text is damaged. */
export function unpackLesson(text: string): Lesson | undefined {
  const { title, stops } = (unpacked(text) ?? {}) as Partial<Lesson>;
  if (!Array.isArray(stops) || stops.length === 0) return undefined;
  const stopOf = (stop: Partial<Stop> | null): Stop => ({
    title: textOf(stop?.title),
    caption: textOf(stop?.caption),
    question: textOf(stop?.question),
    answer: textOf(stop?.answer),
    state: Object.fromEntries(Object.entries(stop?.state ?? {}).map(([name, value]) => [name, textOf(value)])),
    needs: stop?.needs && [textOf(stop.needs[0]), textOf(stop.needs[1])],
  });
  return { title: textOf(title), stops: stops.map(stopOf) };
}
