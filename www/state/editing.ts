/** Edits that the model must be asked about first. */
import { askOnce } from '../engine/ask.ts';
import type { Edit } from '../pkg/model/tfc.js';
import { attempt } from './activity.ts';
import { collection } from './collection.ts';
import { unknownSelections } from './selections.ts';
import { addEdit, edits, editsField, linkEdits, settings, typedEdits } from './subject.ts';
import { type Changes, update } from './url.ts';

let latest: Promise<unknown> = Promise.resolve();

/** In turn, so that quick presses each act on what the last one left. */
function inTurn(work: (bytes: Uint8Array) => Promise<unknown>): Promise<void> {
  const earlier = latest;
  const bytes = collection.value?.bytes;
  const done = attempt(async () => {
    await earlier;
    if (bytes && bytes === collection.value?.bytes) await work(bytes);
  });
  latest = done;
  return done;
}

/** Replaces the edits. A user or tag that existed only through those that go can't stay selected. */
export function changeEdits(change: (made: Edit[]) => Edit[]): Promise<void> {
  return inTurn(async (bytes) => {
    const kept = change(linkEdits.value);
    const unknown = await unknownSelections(bytes, [...typedEdits.value, ...kept]);
    if (bytes === collection.value?.bytes) update({ edits: editsField(kept), why: undefined, ...unknown });
  });
}

/** For when the data has changed beneath the selections. */
export async function dropUnknownSelections(): Promise<void> {
  const bytes = collection.value?.bytes;
  const unknown = bytes && (await unknownSelections(bytes, edits.value));
  if (unknown && bytes === collection.value?.bytes) update(unknown, 'replace');
}

/** Adds a triplet, unless cleaning would drop its tag: then it returns why. */
export async function addTriplet(edit: Edit & { kind: 'add' }, alongside: Changes = {}): Promise<string | undefined> {
  let refusal: string | undefined;
  await inTurn(async (bytes) => {
    const subject = { model: 'tfc', settings: settings.value, edits: edits.value };
    const answer = await askOnce(bytes, subject, 'spelling', { tags: [edit.tag] });
    refusal = answer.refusal ?? answer.value?.refusals[0];
    if (!refusal && bytes === collection.value?.bytes) addEdit(edit, alongside);
  });
  return refusal;
}
