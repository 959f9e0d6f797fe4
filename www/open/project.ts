/** Writes one's own collection as a project file. */
import { download } from '../components/download.ts';
import type { Project } from '../pkg/reader/tfc.js';
import { attempt } from '../state/activity.ts';
import { edits, settings } from '../state/subject.ts';
import { fragment } from '../state/url.ts';
import type { Own } from './read.ts';
import { withReader } from './workers.ts';

type State = Pick<Project, 'settings' | 'edits' | 'view'>;

export function projectFile({ name, report, bytes, thumbnails }: Own, state: State): Promise<Blob> {
  return withReader((reader) => reader.call((api) => api.saveProject({ name, report, ...state }, bytes, thumbnails)));
}

export const projectName = (collectionName: string): string => `${collectionName.replace(/\.\w+$/, '')}.tfc`;

/** `own` must be the collection on screen, whose state the address holds. */
export function saveProject(own: Own): Promise<void> {
  const apart = new Set(['data', 'edits', 'tour', ...settings.value.map(([name]) => name)]);
  const view = Object.entries(fragment.value).filter(([name]) => !apart.has(name));
  return attempt(async () => {
    const file = await projectFile(own, { settings: settings.value, edits: edits.value, view });
    download(file, projectName(own.name));
  });
}
