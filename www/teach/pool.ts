/** Makes a collection of the tags that students have handed in. */
import { poolClass } from '../engine/files.ts';
import { fetchFile } from '../engine/packed.ts';
import { keep, show } from '../import/collections.ts';
import { collections, page, tab, tables } from '../state/page.ts';
import { pictureUrl } from '../state/pictures.ts';
import { SIMULATED } from '../state/scene.ts';
import { switchTo, update } from '../workspace/navigation.ts';
import type { HandIn } from '../workspace/tables.ts';
import { addTyped, typedTags } from '../workspace/typed.ts';

/** Returns the bytes of a picture, or throws if they are not one. */
async function readPicture(response: Response): Promise<Uint8Array> {
  const file = await response.blob();
  (await createImageBitmap(file)).close();
  return new Uint8Array(await file.arrayBuffer());
}

/** The open collection stays as it is. The same students give the same new one. */
export async function modelClass(students: HandIn[], isAlone: boolean): Promise<void> {
  const { collection: base, typed } = page;
  if (!base) return;
  const fetchPicture = (path: string) => fetchFile(pictureUrl(base, path) ?? '', 'A picture', readPicture);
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
