/** How the command line opens the collection that is on screen. */
import { projectName } from '../../library/project.ts';
import { collection, isBuiltIn, shownOwn } from '../../state/collection.ts';

export interface CommandData {
  words: string[];
  /** What must be done before the command can be run. */
  needs: 'download' | 'project' | 'files';
}

export function commandData(): CommandData {
  const name = collection.value?.name ?? '';
  if (isBuiltIn.value) return { words: [`${name}.zip`], needs: 'download' };
  const read = shownOwn.value?.report.arguments ?? [];
  // The command gives every setting and edit itself, so those in a project file must not count too.
  if (read.length === 0) return { words: [`./${projectName(name)}`, '--reset'], needs: 'project' };
  const mayBeProject = read.length === 1 && /\.(tfc|zip)$/i.test(name);
  return { words: mayBeProject ? [...read, '--reset'] : read, needs: 'files' };
}
