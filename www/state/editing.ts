/** The changes that need an answer from the model before they can be made. */
import { askOnce } from '../engine/ask.ts';
import type { Among, Edit } from '../pkg/model/tfc.js';
import type { Changes } from '../route/fragment.ts';
import { addEdits, difference, removeEdits } from '../workspace/edits.ts';
import { update } from '../workspace/navigation.ts';
import { attempt, notify } from './activity.ts';
import type { Scene } from './scene.ts';

const SELECTIONS = [
  ['user', 'users'],
  ['tag', 'tags'],
  ['word', 'tags'],
  ['image', 'images'],
  ['why', 'images'],
  ['tagging', 'images'],
  ['with_tag', 'tags'],
  ['with_user', 'users'],
] as const satisfies [keyof Changes, Among][];

/** Names and spellings depend on no descriptor, so they need not wait for MobileNet. */
const lookupSubject = ({ subject }: Scene, edits = subject.edits) => ({
  ...subject,
  model: 'tfc',
  settings: subject.settings.filter(([name]) => name !== 'descriptor'),
  edits,
});

/** The changes that clear each selected user, tag or picture that the data lacks. */
async function unknownSelections(scene: Scene, bytes: Uint8Array, edits?: Edit[]): Promise<Changes> {
  const changes: Record<string, string | undefined> = {};
  for (const [key, among] of SELECTIONS) {
    const text = scene.route[key];
    const isKnown = !text || (await askOnce(bytes, lookupSubject(scene, edits), 'find', { among, text })).value;
    if (isKnown || text !== scene.route[key]) continue;
    // In a lesson, an empty `word` or `why` keeps its panel open, on the page's own choice.
    changes[key] = scene.route.tour !== undefined && (key === 'word' || key === 'why') ? '' : undefined;
    if (key === 'user') changes.tag = undefined;
  }
  return changes;
}

/** It is called when the data has changed beneath the selections. */
export async function dropUnknownSelections(scene: Scene): Promise<void> {
  const { collection } = scene;
  const changes = collection && (await unknownSelections(scene, collection.bytes));
  if (changes && collection === scene.collection) scene.update(changes, 'replace');
}

const queues = new WeakMap<Scene, Promise<unknown>>();

/** Runs after the scene's earlier work, so that each of several quick presses acts on what the last one left. */
function inTurn(scene: Scene, work: (bytes: Uint8Array, isStillShown: () => boolean) => Promise<unknown>) {
  const [earlier, id] = [queues.get(scene), scene.collection?.id];
  const isStillShown = () => scene.collection?.id === id;
  const done = attempt(async () => {
    await earlier;
    if (scene.collection && isStillShown()) await work(scene.collection.bytes, isStillShown);
  });
  queues.set(scene, done);
  return done;
}

export function makeEdits(scene: Scene, edits: Edit[], alongside: Changes = {}): void {
  scene.dispatch((workspace) => update(addEdits(workspace, edits), alongside), 'push');
}

/** Removes the chosen edits, and any selection that existed only through them. A `notice` offers to restore them. */
export function takeBackEdits(scene: Scene, choose: (edits: Edit[]) => Edit[], notice?: string): Promise<void> {
  return inTurn(scene, async (bytes, isStillShown) => {
    const removed = choose(scene.edits);
    const changes = await unknownSelections(scene, bytes, difference(scene.edits, removed));
    if (!isStillShown() || removed.length === 0) return;
    const selections = Object.fromEntries(Object.keys(changes).map((key) => [key, scene.fragment[key]]));
    scene.dispatch((workspace) => update(removeEdits(workspace, removed), { why: undefined, ...changes }), 'push');
    const undo = () => makeEdits(scene, removed, selections);
    if (notice) notify({ kind: 'info', text: notice, about: scene.collection?.id, undo });
  });
}

/** Splits a text into tags as the reader does. `refusal` says why cleaning would drop one of them. */
export async function splitTags(scene: Scene, text: string): Promise<{ tags: string[]; refusal: string | undefined }> {
  const bytes = scene.collection?.bytes;
  const answer = bytes && (await askOnce(bytes, lookupSubject(scene), 'spelling', { texts: [text] }));
  return { tags: answer?.value?.accepted ?? [], refusal: answer?.refusal ?? answer?.value?.refusals[0] };
}

/** Adds a triplet for each tag in a text. Returns the reason if one of them is left out. */
export async function addTags(scene: Scene, user: string, text: string, image: string, alongside: Changes = {}) {
  let reason: string | undefined;
  await inTurn(scene, async (_, isStillShown) => {
    const { tags, refusal } = await splitTags(scene, text);
    reason = refusal;
    const edits = tags.map((tag): Edit => ({ kind: 'add', user, tag, image }));
    if (edits.length > 0 && isStillShown()) makeEdits(scene, edits, alongside);
  });
  return reason;
}
