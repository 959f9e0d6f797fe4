/** Opens a project file that has been copied beside the site. No other origin is ever asked. */
import { DownloadError } from '../engine/packed.ts';
import { keep, loadTyped } from '../library/library.ts';
import { changeNotebook } from '../library/notebook.ts';
import { settingsIn, withKeptEdits } from '../library/state.ts';
import { joining } from '../library/typed.ts';
import { collection } from '../state/collection.ts';
import { addressOf, type Entry, entries, lastShown } from '../state/entries.ts';
import { type Fragment, fragment, go, merged } from '../state/url.ts';
import { read } from './read.ts';

/** A link that says nothing else opens as the file was saved. */
function show(entry: Entry, saved = entry.state): void {
  const link = merged(fragment.value, { data: undefined, content: undefined, project: undefined, typed: undefined });
  const base: Fragment =
    Object.keys(link).length === 0 ? saved : Object.keys(settingsIn(link)).length === 0 ? settingsIn(saved) : {};
  go({ ...withKeptEdits(withKeptEdits({ ...base, ...link }, saved), entry.state), ...addressOf(entry) }, 'replace');
}

export async function openCourse(path: string, signal: AbortSignal): Promise<void> {
  const url = URL.canParse(path, location.href) ? new URL(path, location.href) : undefined;
  if (url?.origin !== location.origin)
    throw new Error(`A link can only name a project file on this site, and ${path} is not on it.`);
  const name = path.split(/[?#]/)[0]?.split('/').pop() || 'course.tfc';
  const fromHere = entries.value.filter(({ source }) => source === path);
  const known = lastShown(fromHere);
  let file: Blob;
  try {
    const response = await fetch(url, { mode: 'same-origin', cache: 'no-cache', signal });
    if (response.status === 404 || response.headers.get('content-type')?.startsWith('text/html'))
      throw new RangeError(`This site has no file ${path}.`);
    if (!response.ok) throw new Error(`status ${response.status}`);
    file = await response.blob();
  } catch (error) {
    signal.throwIfAborted();
    if (known) return show(known);
    throw error instanceof RangeError ? error : new DownloadError(name, error);
  }
  const opened = await read({ chosen: { name, paths: [name], files: [file] }, options: {} }, signal);
  if ('question' in opened || !opened.saved) throw new Error(`${name} is no project file. Make one with Save project.`);
  const { own, saved } = opened;
  const twin = lastShown(fromHere.filter(({ contents }) => contents[0] === own.content));
  const typed = joining(twin ? await loadTyped(twin.id) : [], saved.typed);
  const id = twin?.id ?? own.id;
  await keep(
    { ...own, id, source: path },
    { file: opened.file, state: (kept) => (twin ? kept : saved.state), typed },
    (kept, entry) => {
      if (signal.aborted) return;
      collection.value = kept;
      show(entry, saved.state);
    },
  );
  await changeNotebook(id, saved.notebook);
}
