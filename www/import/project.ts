/** Saves the collection on screen as a project file. */
import { download } from '../components/download.ts';
import { projectFile } from '../engine/files.ts';
import type { Fragment } from '../route/fragment.ts';
import { attempt } from '../state/activity.ts';
import { page, tab } from '../state/page.ts';
import { savedState } from '../workspace/project.ts';

export const projectName = (name: string): string => `${name.replace(/\.\w+$/, '')}.tfc`;

/** The file holds the reader's own view, with `more` on top, and never the state of a lesson's stop. */
export function saveProject(more: Fragment = {}): Promise<void> {
  const [workspace, { collection }] = [tab.workspace.peek(), page];
  return attempt(async () => {
    if (!collection?.content) return;
    const state = savedState(workspace, collection, { ...workspace.fragment, ...more });
    download(await projectFile(collection.content, state), projectName(collection.name));
  });
}
