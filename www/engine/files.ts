/** The page's interface to the file reader. */

import type {
  FileKind,
  FileOutcome,
  ReadOptions,
  ReadReport,
  SavedState,
  Student,
  TableQuestion,
  TypedTags,
} from '../pkg/reader/tfc.js';
import { describeAll, type Task } from './describe.ts';
import { withReader } from './reader.ts';
import { pack, type Thumbnail, type Thumbnails } from './thumbnails.ts';

export type { FileKind, FileOutcome, SavedState, Task, TypedTags };

/** What a collection's files say. It depends only on the set of files that were given, and on how each is read. */
export interface Content {
  /** A project file with the sources and thumbnails, and with no name, settings, edits or experiments. */
  file: Blob;
  /** The encoded collection, for the model's workers. */
  bytes: Uint8Array;
  fingerprint: string;
  /** Changes whenever a source is added or is read differently, even if the fingerprint does not. */
  revision: string;
  /** Whether it has topics or neighbours of the reader's own, which the fingerprint does not cover. */
  hasOwnSteps: boolean;
  report: ReadReport;
  /**
   * In order of path. Adding files may change a picture's name and path, but its key always resolves in `aliases`.
   * The thumbnail is empty if the picture comes from a project file that has none.
   */
  pictures: { key: string; name: string; path: string; thumbnail: Thumbnail }[];
  /** The present name of the image that each key or former spelling refers to, where the two differ. */
  aliases: Map<string, string>;
}

export type Reading =
  | { question: TableQuestion }
  | {
      content: Content;
      files: FileOutcome[];
      /** The state of each project file that was given, with its images under their names in `content`. */
      saved: SavedState[];
    };

/** A built-in collection, whose pictures are files on the site. */
export interface BuiltIn {
  bytes: Uint8Array;
  fetchPicture(path: string): Promise<Uint8Array>;
}

/** Reads files, alone or added to `base`, which is the `file` of a {@link Content}. */
export function readFiles(
  { paths, files }: { paths: string[]; files: Blob[] },
  options: ReadOptions,
  base: Blob | undefined,
  task: Task,
): Promise<Reading> {
  return withReader(async (reader) => {
    const start = performance.now();
    const begun = await reader.call(
      async (api) => await api.begin(paths, files, { ...options, askDoubts: true }, base),
    );
    if (begun.kind === 'question') return { question: begun.question };

    const describing = performance.now();
    const { outcomes, thumbnails } = await describeAll(files, begun.pictures, task);
    const describeTime = outcomes.length > 0 ? performance.measure('tfc:describe', { start: describing }).duration : 0;
    const read = await reader.call((api) => api.finish(outcomes, thumbnails));
    performance.measure('tfc:read', { start, duration: performance.now() - start - describeTime });
    return { content: read.content, files: read.files, saved: read.saved };
  }, task.signal);
}

/** Opens a stored project file of any version, and also returns the state that it holds. */
function openProject(file: Blob): Promise<{ content: Content; saved: SavedState }> {
  return withReader(async (reader) => {
    const start = performance.now();
    const { content, saved } = await reader.call((api) => api.openStored(file));
    performance.measure('tfc:read', { start });
    return { content, saved: saved[0] as SavedState };
  });
}

export const openContent = async (file: Blob): Promise<Content> => (await openProject(file)).content;

export const projectFile = ({ file }: Content, state: SavedState): Promise<Blob> =>
  withReader((reader) => reader.call((api) => api.saveProject(file, state)));

/** Makes a new collection of the students' tags, and returns each student's user name too. */
export function poolClass(
  base: Content | BuiltIn,
  students: Student[],
  isAlone: boolean,
): Promise<{ content: Content; users: string[] }> {
  return withReader(async (reader) => {
    let thumbnails: Thumbnails;
    if ('pictures' in base) {
      thumbnails = new Map(base.pictures.map(({ path, thumbnail }) => [path, thumbnail]));
    } else {
      const paths = await reader.call((api) => api.picturePaths(base.bytes));
      const fetchOne = async (path: string): Promise<[string, Uint8Array]> => [path, await base.fetchPicture(path)];
      thumbnails = pack(await Promise.all(paths.map(fetchOne)));
    }
    const pooled = await reader.call((api) => api.pool(base.bytes, thumbnails, students, isAlone));
    return { content: pooled.content, users: pooled.students };
  });
}

/** Returns the typed tags as a CSV table, split and with names spelled as the model gets them. */
export const typedCsv = ({ bytes }: Content, typed: TypedTags[]): Promise<Blob> =>
  withReader((reader) => reader.call((api) => api.typedCsv(bytes, typed)));

/** Guesses from their names what these files would add to a collection. */
export const kindsOf = (paths: string[]): Promise<FileKind[]> =>
  withReader((reader) => reader.call((api) => api.kindsOf(paths)));
