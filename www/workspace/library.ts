/** The reader's own collections, and how a fragment names a collection. */
import type { Content } from '../engine/files.ts';
import { type Fragment, patch } from '../route/fragment.ts';
import { type CollectionInfo, liveRows, rowAt, valueAt } from './tables.ts';
import { type OpenCollection, put, putRows, shownFragment, type Workspace } from './workspace.ts';

export interface Listed extends CollectionInfo {
  id: string;
}

/** The prefix of `data` that is followed by the name of one of the reader's own collections. */
export const OWN_PREFIX = 'file:';
/** The value of `data` while the link's `project` is being fetched from the site. */
export const COURSE = 'site';

const BUILT_IN_IDS = ['sample', 'toy', 'example'] as const;
export type BuiltInId = (typeof BUILT_IN_IDS)[number];
export const isBuiltIn = (id: string | undefined): id is BuiltInId => BUILT_IN_IDS.includes(id as BuiltInId);
/** The toy and the story's example are so small that only their own settings suit them. */
export const isTiny = (id: string | undefined): boolean => id === 'toy' || id === 'example';

export const titleOf = ({ name, copy }: CollectionInfo): string => (copy > 1 ? `${name} (${copy})` : name);

/** The collections from oldest to newest, with the one on screen even if another tab has forgotten it. */
export function library({ tables, loaded, fragment }: Workspace): Listed[] {
  const rows = [...(tables.collection?.values() ?? [])].sort((a, b) => (a.owner < b.owner ? -1 : 1));
  return rows.flatMap(({ owner: id, isRemoved, value }) =>
    value && (!isRemoved || (id === loaded?.id && id === fragment.kept)) ? { ...value, id } : [],
  );
}

export const listedWith = (workspace: Workspace, id: string | undefined): Listed | undefined =>
  library(workspace).find((listed) => listed.id === id);

export function lastShown({ tables }: Workspace, among: Listed[]): Listed | undefined {
  const timeOf = ({ id }: Listed) => valueAt(tables, 'lastView', id)?.time ?? 0;
  return among.toSorted((a, b) => timeOf(a) - timeOf(b)).at(-1);
}

/** Finds the collection by its id in this browser, else by its content. A link from version 0.1.0 has only a name. */
export function listedFor(workspace: Workspace, { data, content, kept }: Fragment): Listed | undefined {
  if (!data?.startsWith(OWN_PREFIX)) return undefined;
  const all = library(workspace);
  const isNamed = ({ name }: Listed) => OWN_PREFIX + name === data;
  const tests: ((listed: Listed) => boolean)[] = [
    (listed) => isNamed(listed) && listed.id === kept,
    (listed) => isNamed(listed) && (content === undefined || listed.fingerprints[0] === content),
    (listed) => listed.fingerprints[0] === content,
    (listed) => listed.fingerprints.includes(content ?? ''),
  ];
  return tests.map((test) => lastShown(workspace, all.filter(test))).find(Boolean);
}

/** The id of the collection that a fragment names, or `undefined` if this browser lacks it. The story opens on the sample. */
export const idFor = (workspace: Workspace, fragment = shownFragment(workspace)): string | undefined =>
  fragment.story !== undefined
    ? 'sample'
    : isBuiltIn(fragment.data)
      ? fragment.data
      : listedFor(workspace, fragment)?.id;

/** The collection on screen, once it has been loaded. */
export const shownCollection = (workspace: Workspace): OpenCollection | undefined =>
  workspace.loaded?.id === idFor(workspace) ? workspace.loaded : undefined;

/** Returns the fragment with the address of this collection. */
export function addressed(workspace: Workspace, fragment: Fragment, id: string): Fragment {
  const listed = listedWith(workspace, id);
  const data = listed ? OWN_PREFIX + listed.name : id;
  return patch(fragment, { data, content: listed?.fingerprints[0], kept: listed?.id, project: listed?.project });
}

export const hasTags = (workspace: Workspace, id: string): boolean =>
  listedWith(workspace, id)?.taggings !== 0 ||
  liveRows(workspace.tables.typed, id).length > 0 ||
  liveRows(workspace.tables.edit, id).some(({ value }) => value.edit.kind === 'add' && !value.isSetAside);

export type Origin = Pick<CollectionInfo, 'name' | 'project' | 'classOf'>;

/** Gives a collection new content, or creates it if the id is new. */
export function setContent(workspace: Workspace, id: string, origin: Origin, content: Content): Workspace {
  const earlier = rowAt(workspace.tables, 'collection', id)?.value;
  const { fingerprint, revision, report, file } = content;
  const copies = library(workspace).map(({ name, copy }) => (name === origin.name ? copy : 0));
  return put(workspace, 'collection', id, '', {
    ...(earlier ?? { ...origin, copy: Math.max(0, ...copies) + 1 }),
    revision,
    fingerprints: [fingerprint, ...(earlier?.fingerprints ?? []).filter((other) => other !== fingerprint)],
    taggings: report.taggings,
    pictures: report.pictures,
    size: file.size,
  });
}

/** Keeps a forgotten collection again. Its other rows were never removed from memory, so the newest of them return. */
export function keepAgain(workspace: Workspace, id: string): Workspace {
  const row = rowAt(workspace.tables, 'collection', id);
  return row?.isRemoved && row.value ? putRows(workspace, [row]) : workspace;
}
