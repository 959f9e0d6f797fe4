/** Conversions between the text of a URL key and its typed value. */
import type { Edit } from '../pkg/model/tfc.js';

export interface Codec<T> {
  /** Returns the default if the text is absent or invalid. */
  parse(text: string | undefined): T;
  /** Returns `undefined` to leave the key out of the URL. */
  format(value: T): string | undefined;
}

export const text: Codec<string | undefined> = { parse: (text) => text, format: (value) => value };

export const flag: Codec<boolean> = {
  parse: (text) => text !== undefined,
  format: (isSet) => (isSet ? '' : undefined),
};

export function withDefault<T>({ parse, format }: Codec<T | undefined>, fallback: NoInfer<T>): Codec<T> {
  return {
    parse: (text) => parse(text) ?? fallback,
    format: (value) => (value === fallback ? undefined : format(value)),
  };
}

export const oneOf = <const T extends string>(...options: T[]): Codec<T | undefined> => ({
  parse: (text) => options.find((option) => option === text),
  format: (value) => value,
});

/** A value outside the range is clamped to it. */
export function number(min: number, max = Number.MAX_SAFE_INTEGER, round = (value: number) => value) {
  const parse = (text: string | undefined) => {
    const value = Number.parseFloat(text ?? '');
    return Number.isNaN(value) ? undefined : Math.min(max, Math.max(min, round(value)));
  };
  return { parse, format: (value) => value?.toString() } satisfies Codec<number | undefined>;
}

export const integer = (min: number, max?: number) => number(min, max, Math.trunc);

export const list: Codec<string[]> = {
  parse: (text) => text?.split(/[\s,;]+/).filter(Boolean) ?? [],
  format: (items) => [...new Set(items)].join() || undefined,
};

/**
 * An edit is written as `["+", user, tag, image]`, the same with `"-"`, `["mark", image, neighbour, "+" or "-"]`, or
 * `["move", tag, beside]`.
 */
function parseEdit(entry: unknown): Edit {
  if (!Array.isArray(entry) || entry.some((part) => typeof part !== 'string')) throw new Error();
  const [kind, first, second, third] = entry as [string, string, string, string];
  if (entry.length !== (kind === 'move' ? 3 : 4)) throw new Error();
  if (kind === 'move') return { kind, tag: first, beside: second };
  if (kind === 'mark') return { kind, image: first, neighbour: second, positive: third === '+' };
  if (kind !== '+' && kind !== '-') throw new Error();
  return { kind: kind === '+' ? 'add' : 'remove', user: first, tag: second, image: third };
}

function formatEdit(edit: Edit): string[] {
  if (edit.kind === 'mark') return ['mark', edit.image, edit.neighbour, edit.positive ? '+' : '-'];
  if (edit.kind === 'move') return ['move', edit.tag, edit.beside];
  return [edit.kind === 'add' ? '+' : '-', edit.user, edit.tag, edit.image];
}

/** The value is `null` if the text is damaged, which the page reports rather than ignores. */
export const edits: Codec<Edit[] | null> = {
  parse(text) {
    try {
      return JSON.parse(text ?? '[]').map(parseEdit);
    } catch {
      return null;
    }
  },
  format: (edits) => (edits?.length ? JSON.stringify(edits.map(formatEdit)) : undefined),
};
