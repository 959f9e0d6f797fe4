/** Reads the chosen files: the tables in one worker, then the pictures over a pool. */
import type { Project, ReadOptions, ReadReport, TableQuestion } from '../pkg/reader/tfc.js';
import type { OpenCollection } from '../state/collection.ts';
import type { Chosen } from './chosen.ts';
import { describeAll } from './describe.ts';
import type { Thumbnails } from './thumbnails.ts';
import { type Reader, withReader } from './workers.ts';

export interface Own extends OpenCollection {
  thumbnails: Thumbnails;
  report: ReadReport;
}

export interface Request {
  chosen: Chosen;
  options: ReadOptions;
  /** The collection that the files add to. */
  base?: Own;
  /** The collection that this reading corrects, and the additions to it that must follow again. */
  revision?: { of: Own; later: Request[] };
}

/** How each collection was read, for as long as the page has its files. Any change gives it other bytes. */
export const origins = new WeakMap<Uint8Array, Request>();

export interface Pictured {
  name: string;
  path: string;
}

export type Reading =
  | { kind: 'question'; question: TableQuestion }
  | { kind: 'project'; own: Own; project: Project }
  | { kind: 'files'; own: Own; pictured: Pictured[] };

export async function readProject(reader: Reader, name: string, file: Blob): Promise<Reading & { kind: 'project' }> {
  const start = performance.now();
  const { bytes, project, thumbnails } = await reader.call((api) => api.openProject(name, file));
  performance.measure('tfc:read', { start });
  return { kind: 'project', own: { name, bytes, thumbnails, report: project.report }, project };
}

export function read({ chosen, options, base }: Request, signal: AbortSignal): Promise<Reading> {
  return withReader(async (reader): Promise<Reading> => {
    const { name, paths, files } = chosen;
    const start = performance.now();
    const known = base && { bytes: base.bytes, report: base.report };
    const begun = await reader.call(
      async (api) => await api.begin(paths, files, { ...options, askDoubts: true }, known),
    );
    if (begun.kind === 'question') return begun;
    if (begun.kind === 'project') {
      const opened = await readProject(reader, name, files[0] as Blob);
      opened.own.report.arguments = begun.arguments;
      return opened;
    }

    const describing = performance.now();
    const thumbnails = new Map(base?.thumbnails);
    const outcomes = await describeAll(files, begun.pictures, thumbnails, signal);
    const describeTime = outcomes.length > 0 ? performance.measure('tfc:describe', { start: describing }).duration : 0;
    const { bytes, project, pictured } = await reader.call((api) => api.finish(outcomes));
    performance.measure('tfc:read', { start, duration: performance.now() - start - describeTime });
    origins.set(bytes, { chosen, options, base });
    const shown = new Set(pictured.map(({ path }) => path));
    for (const path of thumbnails.keys()) if (!shown.has(path)) thumbnails.delete(path);
    return {
      kind: 'files',
      own: { name: base?.report.taggings ? base.name : name, bytes, thumbnails, report: project.report },
      pictured,
    };
  }, signal);
}
