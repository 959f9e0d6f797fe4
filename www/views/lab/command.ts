/** How the command line opens the collection that is on screen, and the other files that it needs. */
import { projectName } from '../../import/project.ts';
import type { LabView, OutsideModel, StudyRequest } from '../../pkg/model/tfc.js';
import { page } from '../../state/page.ts';
import { axesOf, outsideOf } from './experiment.ts';
import { outsideModels } from './kept.ts';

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
  const name = page.collection?.name ?? '';
  if (!page.collection?.content) return { words: [`${name}.zip`], needs: 'download' };
  const read = page.collection?.content?.report.arguments ?? [];
  // The command gives every setting and edit itself, so those in a project file must not count too.
  const project = [`./${projectName(name)}`, '--reset'];
  if (read.length === 0) return { words: project, needs: 'project' };
  const hasOriginals = page.collection?.content?.report.pictures !== 0 && !/\.tfc$/i.test(name);
  if (hasOriginals && usesMobileNet(request)) return { words: project, needs: 'thumbnails' };
  const mayBeProject = read.length === 1 && /\.(tfc|zip)$/i.test(name);
  return { words: mayBeProject ? [...read, '--reset'] : read, needs: 'files' };
}

const STORED_LISTS = '.lists.json';
const isStored = ({ file }: OutsideModel): boolean => file.endsWith(STORED_LISTS);

/** Has the command name the page's own copy of a model's lists, because the original file would give others. */
export const asStored = (model: OutsideModel): OutsideModel =>
  isStored(model)
    ? model
    : {
        ...model,
        arguments: [],
        file: `${model.file.replace(/\.\w+$/, '')}-${model.digest.slice(0, 8)}${STORED_LISTS}`,
      };

/** The files that the command names and that only the page has. */
export function commandFiles({ request, edits_file }: LabView): { name: string; text: string }[] {
  const lists = outsideOf(request.experiment)
    .filter(isStored)
    .flatMap(({ file, digest }) =>
      outsideModels().flatMap(({ id, lists }) => (id === digest ? { name: file, text: lists } : [])),
    );
  return edits_file ? [edits_file, ...lists] : lists;
}
