/** Reads a table of topics or neighbours by itself, so that an unusable one changes no collection. */
import { type FileOutcome, readFiles, type Task } from '../engine/files.ts';
import { fetchFile } from '../engine/packed.ts';
import type { ReadOptions } from '../pkg/reader/tfc.js';
import type { Chosen } from './chosen.ts';

const COLUMNS = { topics: 'tag and topic', neighbours: 'image, neighbour and similarity' };

export type StepKind = keyof typeof COLUMNS;

export const areSteps = (files: FileOutcome[]): boolean => files.length > 0 && files.every(({ step }) => step);

/**
 * Returns the files as steps, or `undefined` if no `kind` was asked for and they are something else. It throws if
 * they are unusable.
 */
export async function readStep(given: Chosen, kind: StepKind | undefined, options: ReadOptions, task: Task) {
  let chosen = given;
  let read = await readFiles(chosen, options, undefined, task);
  if (kind && ('question' in read || !areSteps(read.files))) {
    // The reader accepts any headings in a file whose name says what it holds.
    chosen = { ...given, paths: given.paths.map((path) => path.replace(/(\.\w+)?$/, ` (${kind})$1`)) };
    read = await readFiles(chosen, options, undefined, task);
  }
  if ('question' in read && !(kind && read.question.kind === 'columns')) return read;
  const [files, leftOut] = 'question' in read ? [[], []] : [read.files, read.content.report.leftOut ?? []];
  if (areSteps(files)) return { chosen, files };
  const reason = files.find(({ status }) => status === 'unused')?.reason;
  if (reason && leftOut.length === 0) throw new Error(`${given.name} was not used. ${reason}`);
  if (kind) throw new Error(`${given.name} was not used. A table of ${kind} needs the columns ${COLUMNS[kind]}.`);
  return undefined;
}

async function asZip(response: Response): Promise<Blob> {
  const zip = await response.blob();
  if ((await zip.slice(0, 2).text()) !== 'PK') throw new Error('The file is not a zip.');
  return zip;
}

/** Returns the files together with those of a built-in collection. */
export async function withBuiltIn({ id, name }: { id: string; name: string }, { paths, files }: Chosen) {
  const zip = await fetchFile(`${id}.zip`, `The ${name}`, asZip);
  return { paths: [`${id}.zip`, ...paths], files: [zip, ...files] };
}
