/** What an entry of the browser's history holds, so that Back, Forward and a reload restore a tab. */
import { idFor } from './library.ts';
import { rememberView } from './navigation.ts';
import { liveRows, rowAt } from './tables.ts';
import { putRows, removeRows, type Workspace } from './workspace.ts';

export interface HistoryEntry
  extends Pick<Workspace, 'tab' | 'fragment' | 'sandbox' | 'hasLinkEdits' | 'builtInViews'> {
  /** The id of the reader's collection, and the ids of the edits in its log. */
  log: { owner: string | undefined; ids: string[] };
}

export function historyEntry(workspace: Workspace): HistoryEntry {
  const { tab, fragment, sandbox, hasLinkEdits, builtInViews, tables } = workspace;
  const owner = idFor(workspace, fragment);
  const ids = liveRows(tables.edit, owner ?? '').flatMap(({ id, value }) => (value.isSetAside ? [] : id));
  return { tab, fragment, sandbox, hasLinkEdits, builtInViews, log: { owner, ids } };
}

/** After a reload, the tab is as it was. */
export const restore = (workspace: Workspace, { log, ...entry }: HistoryEntry): Workspace => ({
  ...workspace,
  ...entry,
});

/** Back undoes only this tab's edits, and Forward makes them again. */
export function travel(
  workspace: Workspace,
  { fragment, sandbox, hasLinkEdits, log: target }: HistoryEntry,
): Workspace {
  const { owner = '', ids } = historyEntry(workspace).log;
  const arrived = { ...workspace, fragment, sandbox, hasLinkEdits, linkHadOtherData: undefined };
  if (owner !== target.owner) return rememberView(arrived, fragment);
  const madeHere = (among: string[], except: string[]) =>
    among.flatMap((id) => {
      const row = rowAt(workspace.tables, 'edit', owner, id);
      return row?.value && row.author === workspace.tab && !except.includes(id) ? row : [];
    });
  const undone = removeRows(arrived, madeHere(ids, target.ids));
  return rememberView(putRows(undone, madeHere(target.ids, ids)), workspace.fragment);
}
