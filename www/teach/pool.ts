/** Takes in what students hand in, and makes a collection of it. */
import { plural } from '../components/format.ts';
import { poolClass } from '../engine/files.ts';
import { fetchFile } from '../engine/packed.ts';
import { keep, show } from '../import/collections.ts';
import { collections, page, tab, tables } from '../state/page.ts';
import { pictureUrl } from '../state/pictures.ts';
import { SIMULATED } from '../state/scene.ts';
import { handInsOf, isDismissed, takeHandIns } from '../workspace/classroom.ts';
import { handInsIn } from '../workspace/handIn.ts';
import { switchTo, update } from '../workspace/navigation.ts';
import type { HandIn } from '../workspace/tables.ts';
import { addTyped, typedTags } from '../workspace/typed.ts';

export interface Intake {
  /** What became of the hand-ins. */
  text: string;
  /** Those that were left out because the teacher had removed them. */
  dismissed?: HandIn[];
}

const namesOf = (handIns: HandIn[]) => [...new Set(handIns.map(({ name }) => name))].join(', ');

export function takeIn(owner: string, text: string, fingerprints: string[]): Intake {
  const found = handInsIn(text);
  const sound = found.filter((one) => one !== undefined);
  const fitting = sound.filter(({ data }) => fingerprints.some((fingerprint) => fingerprint.startsWith(data)));
  const before = handInsOf(tables.value, owner).length;
  tab.dispatch((workspace) => takeHandIns(workspace, owner, fitting));
  const added = handInsOf(tables.value, owner).length - before;
  const dismissed = fitting.filter((one) => isDismissed(tables.value, owner, one));
  const strangers = sound.filter((one) => !fitting.includes(one));
  const sentences = [
    found.length === 0
      ? 'There is no hand-in in that. Each starts with “[tfc1”.'
      : `Found ${plural(found.length, 'hand-in')}, and ${plural(added, 'new student')}.`,
    found.length > sound.length && `Cut short or damaged: ${found.length - sound.length}. Ask for those again.`,
    strangers.length > 0 && `Left out, since they tagged another collection: ${namesOf(strangers)}.`,
    dismissed.length > 0 && `Left out, since you removed them: ${namesOf(dismissed)}.`,
  ];
  return { text: sentences.filter(Boolean).join(' '), dismissed };
}

/** The open collection stays as it is. The same students give the same new one. */
export async function modelClass(students: HandIn[], isAlone: boolean): Promise<void> {
  const { collection: base, typed } = page;
  if (!base) return;
  const fetchPicture = async (path: string) =>
    new Uint8Array(await fetchFile(pictureUrl(base, path) ?? '', 'A picture'));
  const { content, users } = await poolClass(base.content ?? { bytes: base.bytes, fetchPicture }, students, isAlone);
  if (content.report.taggings === 0) throw new Error('None of the pictures that they tagged is in this collection.');
  const name = `Class of ${students.length}${isAlone ? '' : ` with ${base.content ? base.name : `the ${base.name} ${SIMULATED}`}`}`;
  // A model that takes in latecomers keeps the tags that were typed for the class's earlier model.
  const earlier = collections.value.findLast(
    (listed) => listed.classOf === base.id && listed.name.includes(' with ') !== isAlone,
  );
  const { id } = await keep(tab, { name, classOf: base.id }, { content, saved: [] }, {});
  const pooled = tab.opened(id, content);
  const carried = earlier ? typedTags(tables.value.typed, { ...pooled, id: earlier.id }) : [];
  tab.dispatch((workspace) => addTyped(addTyped(workspace, pooled, isAlone ? [] : typed), pooled, carried));
  const view = page.route.tour === undefined && { view: undefined };
  show(tab, id, content, (workspace) =>
    update(switchTo(workspace, id), { user: users.at(-1), tag: undefined, ...view }),
  );
}
