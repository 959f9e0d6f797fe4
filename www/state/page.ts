/** The page's own tab and scene, and what connects them to the browser. */
import { computed, effect } from '@preact/signals';
import { openJournal } from '../storage/journal.ts';
import { readOldStore } from '../storage/migration.ts';
import { COURSE, isBuiltIn, library, listedFor, OWN_PREFIX, titleOf } from '../workspace/library.ts';
import { liveRows, type Row, rowAt } from '../workspace/tables.ts';
import { dismiss, messageOf, notices, notify } from './activity.ts';
import { BUILT_IN } from './builtIn.ts';
import { computedJson, Scene } from './scene.ts';
import { Tab } from './tab.ts';

const SITE = `tfc ${new URL('.', location.href).pathname}`;

function reportFailure(error: unknown): void {
  const isFull = error instanceof DOMException && error.name === 'QuotaExceededError';
  const cause = isFull ? 'This browser’s storage is full' : `This browser did not allow storage (${messageOf(error)})`;
  const text = `${cause}, so your work will not survive a reload. It is still open: use Save project, copy your lesson’s link, or hand in.`;
  if (page.route.stage !== 'embed') notify({ kind: 'info', text, key: 'storage' });
}

export const tab = new Tab({
  site: SITE,
  browser: window,
  channel: new BroadcastChannel(`${SITE} workspace`),
  loadBuiltIn: (id) => BUILT_IN[id](),
  onFailure: reportFailure,
});

export const page = new Scene(tab.workspace, tab.dispatch);
export const tables = computed(() => tab.workspace.value.tables);
/** The reader's own collections. */
export const collections = computedJson(() => library(tab.workspace.value));
/** The one among them that the URL names. It may not have been loaded. */
export const named = computedJson(() => listedFor(tab.workspace.value, page.fragment));

/** The name of the files that the link needs, if the library lacks them. */
export const neededData = computed(() => {
  const { data, project } = page.route;
  if (data === COURSE) return project;
  return data === undefined || isBuiltIn(data) || named.value ? undefined : data.replace(OWN_PREFIX, '');
});

export const isForgotten = (id: string): boolean => !!rowAt(tables.value, 'collection', id)?.isRemoved;
export const isKept = (id: string): boolean => !tab.store.unsaved.value.has(id) && !isForgotten(id);
export const hasUnkeptCollection = (): boolean => collections.value.some(({ id }) => !isKept(id));

/** Takes in rows from outside the store, and deletes their source once the store has them. */
async function adopt({ rows, clear }: { rows: Row[]; clear(): unknown }): Promise<void> {
  if (rows.length === 0) return;
  tab.receive(rows);
  await tab.store.save(rows);
  if (rows.every(({ owner }) => !tab.store.unsaved.value.has(owner))) await clear();
}

/** Reads the store. If that is denied, the page starts empty, and says so when there is something to keep. */
export async function loadWorkspace(): Promise<void> {
  const [rows, old] = await Promise.all([tab.store.load().catch(() => []), readOldStore(SITE).catch(() => undefined)]);
  tab.receive(rows);
  for (const file of old?.files ?? []) tab.store.holdFile(...file);
  if (old) await adopt(old);
  await adopt(openJournal(SITE, tab.store));
}

const hasWork = computed(() => {
  const { collection, lesson, student, respondent } = tables.value;
  return (
    liveRows(collection).length + liveRows(lesson).length + liveRows(student).length + liveRows(respondent).length > 0
  );
});

/** The second click of a double click would act again, often on whatever the first has put under the pointer. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail !== 2) return;
  event.preventDefault();
  event.stopPropagation();
}

export function startPage(): void {
  tab.start();
  addEventListener('popstate', () => tab.arrive());
  addEventListener('pointerup', () => tab.address.flush());
  addEventListener('click', ignoreSecondClick, { capture: true });
  addEventListener('pointerdown', () => tab.address.endGesture(), { capture: true });
  addEventListener('keydown', ({ repeat }) => repeat || tab.address.endGesture(), { capture: true });
  addEventListener('beforeunload', (event) => {
    const hasUnkeptTags = collections.value.some(
      ({ id }) => !isKept(id) && liveRows(tables.value.typed, id).length > 0,
    );
    if (hasUnkeptTags || liveRows(tables.value.answer).some(({ owner }) => !isKept(owner))) event.preventDefault();
  });
  // Without this, a browser that is short of space may clear the store.
  effect(() => void (hasWork.value && navigator.storage?.persist?.()));
  effect(() => {
    if (!page.collection) return;
    document.body.dataset.collection = page.collection.name;
    for (const notice of notices.peek()) if (notice.about && notice.about !== page.collection.id) dismiss(notice);
  });
  effect(() => {
    const listed = named.value;
    if (!listed || tab.workspace.value.linkHadOtherData !== listed.id) return;
    notify({
      kind: 'info',
      about: listed.id,
      text: `This link was made with other data than ${titleOf(listed)} has now, so results may differ.`,
    });
    tab.dispatch((workspace) => ({ ...workspace, linkHadOtherData: undefined }));
  });
}
