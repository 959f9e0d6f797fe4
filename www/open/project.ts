/** One's own collection as a project file, and the state that such a file holds. */
import { download } from '../components/download.ts';
import { lasting } from '../library/state.ts';
import type { Typed } from '../library/store.ts';
import { asEdits, fromEdits, sheetOf } from '../library/typed.ts';
import type { Project } from '../pkg/reader/tfc.js';
import { attempt } from '../state/activity.ts';
import { editsField, linkEdits, settings } from '../state/subject.ts';
import { type Fragment, fragment, merged } from '../state/url.ts';
import type { Own } from './read.ts';
import { type Reader, withReader } from './workers.ts';

type State = Pick<Project, 'settings' | 'edits' | 'view'>;

export interface Saved {
  state: Fragment;
  typed: Typed[];
}

export const projectName = (name: string): string => `${name.replace(/\.\w+$/, '')}.tfc`;

function projectFile(reader: Reader, { name, report, bytes, thumbnails }: Own, state: State): Promise<ArrayBuffer> {
  return reader.call((api) => api.saveProject({ name, report, ...state }, bytes, thumbnails));
}

/** The library keeps the state apart, since it changes often. */
export function projectBytes(own: Own, reader?: Reader): Promise<ArrayBuffer> {
  const write = (reader: Reader) => projectFile(reader, own, { settings: [], edits: [], view: [] });
  return reader ? write(reader) : withReader(write);
}

/** `own` must be the collection on screen, whose state the address holds. */
export function saveProject(own: Own): Promise<void> {
  const apart = new Set(['edits', ...settings.value.map(([name]) => name)]);
  const typed = asEdits(sheetOf(own.id).value, own);
  // Typed tags are the first edits, and `typed` counts them.
  const rest = merged(lasting(fragment.value), {
    hidden: fragment.value.hidden,
    typed: typed.length ? String(typed.length) : undefined,
  });
  const view = Object.entries(rest).filter(([name]) => !apart.has(name));
  const state = { settings: settings.value, edits: [...typed, ...linkEdits.value], view };
  return attempt(async () => {
    const file = await withReader((reader) => projectFile(reader, own, state));
    download(new Blob([file], { type: 'application/octet-stream' }), projectName(own.name));
  });
}

export function savedIn({ view, settings, edits }: Project): Saved {
  const { typed, ...state }: Fragment = Object.fromEntries([...view, ...settings]);
  const count = Number(typed ?? 0);
  return { state: merged(state, { edits: editsField(edits.slice(count)) }), typed: fromEdits(edits.slice(0, count)) };
}
