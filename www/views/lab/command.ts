/** How the command line opens the collection that is on screen. */
import { projectName } from '../../library/project.ts';
import type { StudyRequest } from '../../pkg/model/tfc.js';
import { collection, isBuiltIn, shownOwn } from '../../state/collection.ts';
import { axesOf } from './experiment.ts';

export interface CommandData {
  words: string[];
  /** What must be done before the command can be run. */
  needs: 'download' | 'project' | 'thumbnails' | 'files';
}

const usesMobileNet = ({ experiment, settings }: StudyRequest) =>
  axesOf(experiment).some(({ parameter }) => parameter === 'descriptor') ||
  [...settings, ...(experiment.name === 'ab' ? experiment.pinned_settings : [])].some(
    ([, value]) => value === 'mobilenet',
  );

export function commandData(request: StudyRequest): CommandData {
  const name = collection.value?.name ?? '';
  if (isBuiltIn.value) return { words: [`${name}.zip`], needs: 'download' };
  const read = shownOwn.value?.report.arguments ?? [];
  // The command gives every setting and edit itself, so those in a project file must not count too.
  const project = [`./${projectName(name)}`, '--reset'];
  if (read.length === 0) return { words: project, needs: 'project' };
  const hasOriginals = shownOwn.value?.report.pictures !== 0 && !/\.tfc$/i.test(name);
  if (hasOriginals && usesMobileNet(request)) return { words: project, needs: 'thumbnails' };
  const mayBeProject = read.length === 1 && /\.(tfc|zip)$/i.test(name);
  return { words: mayBeProject ? [...read, '--reset'] : read, needs: 'files' };
}
