/** Reads a collection's files again, to change the columns, header or order of dates of one of its tables. */
import type { Choice, ReadOptions } from '../pkg/reader/tfc.js';
import type { Own } from '../state/own.ts';
import { origins, type Request } from './read.ts';
import { openFiles } from './session.ts';

const has = ({ report }: Own, file: string) =>
  report.tables.some((table) => table.file === file) || report.leftOut?.includes(file);

/** Returns options with which the reader asks about `file` again, even if it is sure or has had an answer. */
export function reviewing(file: string, options: ReadOptions = {}): ReadOptions {
  const isReopened = (choice: Choice) => (choice.skip || choice.dateOrder) && (choice.file ?? file) === file;
  const choices = (options.choices ?? []).filter((choice) => !isReopened(choice));
  return { ...options, choices: [...choices, { file, review: true }] };
}

/** Returns false if the page no longer has the files. */
export function revise(own: Own, file: string): boolean {
  const later: Request[] = [];
  let step = origins.get(own.bytes);
  while (step?.base && has(step.base, file)) {
    later.unshift(step);
    step = origins.get(step.base.bytes);
  }
  if (step) void openFiles(step.chosen, step.base, reviewing(file, step.options), { of: own, later });
  return step !== undefined;
}
