/** Which collection is open: the sample, the toy or one's own. The fragment's `data` chooses among them. */
import { batch, computed, effect, signal, untracked } from '@preact/signals';
import { fetchPacked, once } from '../engine/packed.ts';
import sampleUrl from '../generated/sample.packed?url';
import toyUrl from '../generated/toy.packed?url';
import { fileOf, type Thumbnail, type Thumbnails } from '../open/thumbnails.ts';
import type { Edit } from '../pkg/model/tfc.js';
import type { ReadReport } from '../pkg/reader/tfc.js';
import { persevere } from './activity.ts';
import { leftAt } from './places.ts';
import { unknownSelections } from './selections.ts';
import { edits, editsField } from './subject.ts';
import { type Changes, completeLinks, type Fragment, field, fragment, go, update } from './url.ts';

export interface OpenCollection {
  name: string;
  /** The encoded `Collection`. */
  bytes: Uint8Array;
  /** The built-in collections have none: their pictures are files of the site. */
  thumbnails?: Thumbnails;
  report?: ReadReport;
}

const builtIn = (name: string, url: string) =>
  once(async (): Promise<OpenCollection> => ({ name, bytes: new Uint8Array(await fetchPacked(url, `The ${name}`)) }));

export const BUILT_IN = { sample: builtIn('sample', sampleUrl), toy: builtIn('toy', toyUrl) };
/** The sample's picture that shows feedback best. */
export const SAMPLE_PICTURE = 'banana.webp';
const OWN_PREFIX = 'file:';

/** The collection on screen. */
export const collection = signal<OpenCollection | undefined>(undefined);
/** One's own collection. It stays in memory while a built-in one is shown. */
export const ownCollection = signal<OpenCollection | undefined>(undefined);

/** The collection that the browser's store holds. */
export const kept = signal<OpenCollection | undefined>(undefined);
export const isSafeToReload = computed(() => kept.value === ownCollection.value);

export const isBuiltIn = computed(() => collection.value !== undefined && collection.value !== ownCollection.value);
export const ownKey = (name: string): string => OWN_PREFIX + name;
/** The open collection as a value of `data`. */
export const dataKey = computed(() => (isBuiltIn.value ? '' : OWN_PREFIX) + (collection.value?.name ?? ''));

/** The name of the files that the link needs, while they are not open. */
export const neededData = computed(() => {
  const wanted = field('data');
  if (!wanted || Object.hasOwn(BUILT_IN, wanted) || wanted === ownKey(ownCollection.value?.name ?? ''))
    return undefined;
  return wanted.replace(OWN_PREFIX, '');
});

/** Names the open collection in a link that names none, so that Back and a reload come to the same one. */
function completed(link: Fragment): Changes {
  if (link.data && link.data !== OWN_PREFIX) return link;
  const own = ownCollection.peek();
  return { ...link, data: collection.peek() ? dataKey.peek() : own ? ownKey(own.name) : 'sample' };
}

/** Keeps the open collection in step with the fragment. */
export function followData(): void {
  completeLinks(completed);
  effect(() => {
    const [name, own] = [field('data'), ownCollection.value];
    if (own && name === ownKey(own.name)) collection.value = own;
    if ((name !== 'sample' && name !== 'toy') || untracked(() => dataKey.value) === name) return;
    collection.value = undefined;
    return persevere(async () => {
      const opened = await BUILT_IN[name]();
      if (field('data') === name) collection.value = opened;
    });
  });
  effect(() => {
    if (collection.value) document.body.dataset.collection = collection.value.name;
  });
}

export function rememberState(): void {
  if (field('tour') === undefined && collection.value && !neededData.value) leftAt.set(dataKey.value, fragment.value);
}

export function switchTo(key: string, start: Changes = {}): void {
  rememberState();
  go({ ...(leftAt.get(key) ?? start), hidden: field('hidden'), tour: undefined, data: key });
}

/** The state in which a collection was last shown. */
export const stateOf = (key: string): Fragment => (key === dataKey.value ? fragment.value : (leftAt.get(key) ?? {}));

/** Shows one's own collection. `saved` is the state that a project file holds; else the parameters stay. */
export async function showCollection(opened: OpenCollection, saved?: Fragment, savedEdits: Edit[] = []): Promise<void> {
  const isAwaited = neededData.value !== undefined;
  const data = ownKey(opened.name);
  const fromToy = dataKey.value === 'toy' ? {} : fragment.value;
  const fresh = {
    ...(saved ?? fromToy),
    edits: editsField(savedEdits),
    topic: saved?.topic,
    tour: undefined,
    rows: undefined,
  };
  rememberState();
  batch(() => {
    ownCollection.value = opened;
    collection.value = opened;
    go({ ...(isAwaited ? fragment.value : fresh), data });
  });
  if (isAwaited) return;
  const unknown = await unknownSelections(opened.bytes, edits.value);
  if (collection.value === opened) update(unknown, 'replace');
}

const pictureUrls = new Map<Thumbnail, string>();

effect(() => {
  const kept = new Set(ownCollection.value?.thumbnails?.values());
  for (const [thumbnail, url] of pictureUrls) {
    if (!kept.has(thumbnail) && pictureUrls.delete(thumbnail)) URL.revokeObjectURL(url);
  }
});

export function pictureUrl(path: string): string | undefined {
  if (isBuiltIn.value) return `sample/${path}`;
  const thumbnail = collection.value?.thumbnails?.get(path);
  if (thumbnail && !pictureUrls.has(thumbnail)) pictureUrls.set(thumbnail, URL.createObjectURL(fileOf(thumbnail)));
  return thumbnail && pictureUrls.get(thumbnail);
}
