/** Reads a table of topics or neighbours by itself, so that an unusable one changes no collection. */
import { type FileOutcome, readFiles, type Task } from '../engine/files.ts';
import { fetchFile } from '../engine/packed.ts';
import type { ReadOptions } from '../pkg/reader/tfc.js';
import { messageOf } from '../state/activity.ts';
import type { Chosen } from './chosen.ts';

const COLUMNS = { topics: 'tag and topic', neighbours: 'image, neighbour and similarity' };

export type StepKind = keyof typeof COLUMNS;

export const areSteps = (files: FileOutcome[]): boolean => files.length > 0 && files.every(({ step }) => step);

/**
 * Returns the files as steps, or `undefined` if no `kind` was asked for and they are something else. It throws if
 * they are unusable.
 */
export async function readStep(given: Chosen, kind: StepKind | undefined, options: ReadOptions, task: Task) {
  const advice = kind && `A table of ${kind} needs the columns ${COLUMNS[kind]}.`;
  const readAlone = (files: Chosen) =>
    readFiles(files, options, undefined, task).catch((error) => {
      // The first sentence names the cause. Any advice after it is for a table of taggings.
      throw advice ? new Error(`${messageOf(error).split(/(?<=\.) /)[0]} ${advice}`, { cause: error }) : error;
    });
  let chosen = given;
  let read = await readAlone(chosen).catch((error) => (kind ? undefined : Promise.reject(error)));
  if (!read || (kind && ('question' in read || !areSteps(read.files)))) {
    // The reader accepts any headings in a file whose name says what it holds.
    const named = (path: string) => (kind && path.includes(kind) ? path : path.replace(/(\.\w+)?$/, ` (${kind})$1`));
    chosen = { ...given, paths: given.paths.map(named) };
    read = await readAlone(chosen);
  }
  if ('question' in read && !(kind && read.question.kind === 'columns')) return read;
  const files = 'question' in read ? [] : read.files;
  if (areSteps(files)) return { chosen, files };
  const reason = files.every(({ status }) => status === 'unused') && files[0]?.reason;
  if (reason || advice) throw new Error([`${given.name} was not used.`, reason, advice].filter(Boolean).join(' '));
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
