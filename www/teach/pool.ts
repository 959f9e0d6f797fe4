/** Takes in what students hand in, and makes a collection of it. */
import { plural } from '../components/format.ts';
import { DownloadError } from '../engine/packed.ts';
import { withReader } from '../engine/reader.ts';
import { pack } from '../engine/thumbnails.ts';
import { handInsIn } from '../library/handIn.ts';
import { keep } from '../library/library.ts';
import { changeNotebook, type HandIn, handInsOf, notebookOf } from '../library/notebook.ts';
import { ownOf } from '../library/project.ts';
import { sheetOf } from '../library/typed.ts';
import { collection, dataKey, pictureUrl, rememberState, SIMULATED, shownOwn } from '../state/collection.ts';
import { addressOf, entries } from '../state/entries.ts';
import { localValue } from '../state/local.ts';
import { go } from '../state/url.ts';

/** For each collection that was made of a class, the key of the one that the class tagged. */
export const origins = localValue<Record<string, string>>('classes', {}, 'Keep this tab open for late hand-ins.');

/** As the model of the class alone calls them. */
export function distinctNames(students: HandIn[]): string[] {
  const taken = new Set<string>();
  return students.map(({ name }) => {
    let distinct = name;
    for (let number = 2; taken.has(distinct.toLowerCase()); number += 1) distinct = `${name} (${number})`;
    taken.add(distinct.toLowerCase());
    return distinct;
  });
}

/** Returns what became of them, in words. */
export async function takeIn(text: string, fingerprints: string[]): Promise<string> {
  const found = handInsIn(text);
  const sound = found.filter((one) => one !== undefined);
  const fitting = sound.filter(({ data }) => fingerprints.some((fingerprint) => fingerprint.startsWith(data)));
  const latest = new Map(handInsOf(notebookOf(dataKey.value)).map((one) => [one.id, one]));
  const before = latest.size;
  for (const one of fitting) if (one.time >= (latest.get(one.id)?.time ?? 0)) latest.set(one.id, one);
  await changeNotebook(dataKey.value, [...latest.values()]);
  const strangers = sound.filter((one) => !fitting.includes(one)).map(({ name }) => name);
  const words = [
    found.length === 0
      ? 'There is no hand-in in that. Each starts with “[tfc1”.'
      : `Found ${plural(found.length, 'hand-in')}, and ${plural(latest.size - before, 'new student')}.`,
    found.length > sound.length && `Cut short or damaged: ${found.length - sound.length}. Ask for those again.`,
    strangers.length > 0 && `Left out, since they tagged another collection: ${[...new Set(strangers)].join(', ')}.`,
  ];
  return words.filter(Boolean).join(' ');
}

async function sitePicture(path: string): Promise<[string, Uint8Array]> {
  const response = await fetch(pictureUrl(path) ?? '').catch(() => undefined);
  if (!response?.ok) throw new DownloadError('A picture', path);
  return [path, new Uint8Array(await response.arrayBuffer())];
}

/** The open collection stays as it is. The same students give the same new one. */
export async function modelClass(students: HandIn[], isAlone: boolean): Promise<void> {
  const [open, base] = [collection.value, shownOwn.value];
  if (!open) return;
  const sent = await withReader((reader) => reader.call((api) => api.pool(open.bytes, students, isAlone)));
  if (sent.project.report.taggings === 0)
    throw new Error('None of the pictures that they tagged is in this collection.');
  const thumbnails = base?.thumbnails ?? pack(await Promise.all(sent.pictured.map(({ path }) => sitePicture(path))));
  const name = `Class of ${students.length}${isAlone ? '' : ` with ${base?.name ?? `the ${open.name} ${SIMULATED}`}`}`;
  const made = ownOf(name, sent, thumbnails);
  const twin = entries.value.find((entry) => entry.name === name && entry.contents[0] === made.content);
  const typed = base && !isAlone && !twin ? sheetOf(base.id).value : [];
  const user = sent.users.at(-1);
  await keep({ ...made, id: twin?.id ?? made.id }, { state: (kept) => kept, typed }, (kept, entry) => {
    origins.set({ ...origins.get(), [entry.id]: dataKey.value });
    rememberState();
    collection.value = kept;
    go({ ...entry.state, ...addressOf(entry), user, tag: undefined, view: undefined });
  });
}
