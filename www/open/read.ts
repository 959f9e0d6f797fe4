import { withReader } from '../engine/reader.ts';
import { ownOf, projectBytes, type Saved, savedIn } from '../library/project.ts';
import type { ReadOptions, TableQuestion } from '../pkg/reader/tfc.js';
import type { Own } from '../state/own.ts';
import type { Chosen } from './chosen.ts';
import { describeAll } from './describe.ts';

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

export interface Read {
  own: Own;
  /** As the library stores it. */
  file?: ArrayBuffer;
  /** From a project file. */
  saved?: Saved;
}

export function read(
  { chosen, options, base }: Request,
  signal: AbortSignal,
): Promise<Read | { question: TableQuestion }> {
  return withReader(async (reader) => {
    const { name, paths, files } = chosen;
    const start = performance.now();
    const known = base && { bytes: base.bytes, report: base.report };
    const begun = await reader.call(
      async (api) => await api.begin(paths, files, { ...options, askDoubts: true }, known),
    );
    if (begun.kind === 'question') return begun;

    const describing = performance.now();
    const thumbnails = new Map(base?.thumbnails);
    const isProject = begun.kind === 'project';
    const outcomes = isProject ? [] : await describeAll(files, begun.pictures, thumbnails, signal);
    const describeTime = outcomes.length > 0 ? performance.measure('tfc:describe', { start: describing }).duration : 0;
    const sent = await reader.call((api) => (isProject ? api.finishProject() : api.finish(outcomes)));
    performance.measure('tfc:read', { start, duration: performance.now() - start - describeTime });
    if (isProject && !base) sent.project.report.arguments = begun.arguments;
    else origins.set(sent.bytes, { chosen, options, base });
    const own = ownOf(base?.name ?? name, sent, new Map([...sent.thumbnails, ...thumbnails]));
    // If this fails the library tries again, and says so.
    const file = await projectBytes(own, reader).catch(() => undefined);
    return { own, file, saved: isProject ? savedIn(sent.project) : undefined };
  }, signal);
}
