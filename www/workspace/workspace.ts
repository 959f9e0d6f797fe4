/** The whole state of one tab, and the steps from which its reducers are made. */
import type { Content } from '../engine/files.ts';
import type { Fragment } from '../route/fragment.ts';
import { changedRows, type Kind, merge, type Row, rowAt, supersedes, type Tables, type Values } from './tables.ts';

/** A collection whose data has been loaded. */
export interface OpenCollection {
  /** `sample`, `toy`, or the id of one of the reader's own collections. */
  id: string;
  name: string;
  /** The encoded collection, which the model's workers take. */
  bytes: Uint8Array;
  /** Only the reader's own collections have it. */
  content?: Content;
}

/** The state of a lesson or an embedded figure. It covers the reader's own state, and is never stored. */
export interface Sandbox {
  fragment: Fragment;
  /** The state that the lesson began in, which gives each stop its collection and its hidden settings. */
  start: Fragment;
  /** The state in which the present stop or figure opened, to which Reset returns. */
  opened?: Fragment;
}

export interface Workspace {
  readonly tables: Tables;
  /** The id of this tab. */
  readonly tab: string;
  /** The time of the action that is being applied. It increases with every action. */
  readonly time: number;
  /** The reader's own view, settings and edits. */
  readonly fragment: Fragment;
  readonly sandbox?: Sandbox;
  /** Whether the edits on screen came with a link, and have yet to be joined with the collection's log. */
  readonly hasLinkEdits: boolean;
  /** Where this tab left the sample and the toy. */
  readonly builtInViews: Readonly<Record<string, Fragment>>;
  /** The collection that was loaded last. The fragment may already name another. */
  readonly loaded?: OpenCollection;
  /** The id of the collection that the last link opened, if that link was made with other data. */
  readonly linkHadOtherData?: string;
}

export type Reducer = (workspace: Workspace) => Workspace;

export const emptyWorkspace = (tab: string): Workspace => ({
  tables: {},
  tab,
  time: 0,
  fragment: {},
  hasLinkEdits: false,
  builtInViews: {},
});

/** The state that is on screen and in the URL. */
export const shownFragment = ({ sandbox, fragment }: Workspace): Fragment => sandbox?.fragment ?? fragment;

export const withShown = (workspace: Workspace, fragment: Fragment): Workspace =>
  workspace.sandbox ? { ...workspace, sandbox: { ...workspace.sandbox, fragment } } : { ...workspace, fragment };

/** An id that no tab has used. Ids sort by age, and by `index` within one action. */
export function newId({ time, tab, tables }: Workspace, kind: Kind, index = 0): string {
  return time.toString(36) + ((tables[kind]?.size ?? 0) + index).toString(36).padStart(4, '0') + tab;
}

type Change<K extends Kind> = Pick<Row<K>, 'owner' | 'kind' | 'id' | 'value'>;

function write(workspace: Workspace, changes: Change<Kind>[], isRemoved: boolean): Workspace {
  const { tables, tab: author } = workspace;
  const rows = changes.map(({ owner, kind, id, value }) => {
    const known = rowAt(tables, kind, owner, id);
    const isToggle = known && (isRemoved || (known.isRemoved && known.value === value));
    const [version, toggles] = isToggle ? [known.version, known.toggles + 1] : [(known?.version ?? 0) + 1, 0];
    return { owner, kind, id, value, version, toggles, author, isRemoved };
  });
  return { ...workspace, tables: merge(tables, rows) };
}

export const putRows = <K extends Kind>(workspace: Workspace, rows: Change<K>[]) => write(workspace, rows, false);
export const removeRows = (workspace: Workspace, rows: Change<Kind>[]) => write(workspace, rows, true);

export const put = <K extends Kind>(workspace: Workspace, kind: K, owner: string, id: string, value: Values[K]) =>
  putRows(workspace, [{ owner, kind, id, value }]);

export const remove = (workspace: Workspace, kind: Kind, owner: string, id = '') =>
  rowAt(workspace.tables, kind, owner, id)?.isRemoved === false
    ? removeRows(workspace, [{ owner, kind, id }])
    : workspace;

/** Adds a row with a new id for each value. */
export const append = <K extends Kind>(workspace: Workspace, kind: K, owner: string, values: Values[K][]) =>
  putRows(
    workspace,
    values.map((value, index) => ({ owner, kind, id: newId(workspace, kind, index), value })),
  );

/** The reducer that takes back a change to the tables. It leaves alone any row that has changed again since. */
export function undoOf(before: Tables, after: Tables): Reducer {
  const changed = changedRows(before, after);
  return (workspace) => {
    const untouched = changed.filter(
      (row) => !supersedes(rowAt(workspace.tables, row.kind, row.owner, row.id) ?? row, row),
    );
    const earlier = untouched.map((row) => rowAt(before, row.kind, row.owner, row.id) ?? { ...row, isRemoved: true });
    const restored = putRows(
      workspace,
      earlier.filter((row) => !row.isRemoved),
    );
    return removeRows(
      restored,
      earlier.filter((row) => row.isRemoved),
    );
  };
}
