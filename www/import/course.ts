/** Opens a project file that has been copied beside the site. No other origin is ever asked. */
import { readFiles } from '../engine/files.ts';
import { DownloadError, isWebPage, WrongResponse } from '../engine/packed.ts';
import { type Fragment, isEmpty, settingsOf, without } from '../route/fragment.ts';
import { tab } from '../state/page.ts';
import { lastShown, library } from '../workspace/library.ts';
import { lastViewOf, supply } from '../workspace/navigation.ts';
import { savedView } from '../workspace/project.ts';
import { shownFragment, type Workspace } from '../workspace/workspace.ts';
import { keep, show } from './collections.ts';

/** A link that says nothing else opens the file as it was saved, and one that sets no parameter takes the file's. */
function withCourse(workspace: Workspace, id: string, saved: Fragment): Workspace {
  const { typed, ...link } = without(shownFragment(workspace), 'address');
  return supply(workspace, id, isEmpty(link) ? saved : isEmpty(settingsOf(link)) ? settingsOf(saved) : {});
}

async function download(path: string, name: string, signal: AbortSignal): Promise<Blob> {
  const response = await fetch(path, { mode: 'same-origin', cache: 'no-cache', signal }).catch((error) => {
    throw new DownloadError(name, error);
  });
  if (response.status === 404)
    throw new Error(
      `This site has no file ${path}. If the file is there, the host may refuse its extension: rename it to end in .zip, and change the link to match.`,
    );
  if (!response.ok) throw new DownloadError(name, new WrongResponse(response, path));
  if (isWebPage(response))
    throw new Error(`This site has no file ${path}, or wants you to sign in first: it sent a web page instead.`);
  return response.blob();
}

export async function openCourse(path: string, signal: AbortSignal): Promise<void> {
  if (!URL.canParse(path, location.href) || new URL(path, location.href).origin !== location.origin)
    throw new Error(`A link can only name a project file on this site, and ${path} is not on it.`);
  const name = path.split(/[?#]/)[0]?.split('/').pop() || 'course.tfc';
  let file: Blob;
  try {
    file = await download(path, name, signal);
  } catch (error) {
    signal.throwIfAborted();
    const workspace = tab.workspace.peek();
    const known = lastShown(
      workspace,
      library(workspace).filter(({ project }) => project === path),
    );
    if (!known) throw error;
    return void tab.dispatch((now) => withCourse(now, known.id, lastViewOf(now, known.id)));
  }
  const read = await readFiles({ paths: [name], files: [file] }, {}, undefined, { signal, onProgress() {} });
  if ('question' in read || !read.saved[0])
    throw new Error(`${name} is not a project file. Make one with Save project.`);
  const saved = savedView(read.saved[0]);
  const { id } = await keep(tab, { name, project: path }, read, saved);
  if (!signal.aborted) show(tab, id, read.content, (workspace) => withCourse(workspace, id, saved), 'replace');
}
