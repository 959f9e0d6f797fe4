/** The screens that replace a view while there is nothing to model. */
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { plural } from '../components/format.ts';
import { openCourse } from '../import/course.ts';
import { addTo } from '../import/importing.ts';
import { labelOf } from '../import/label.ts';
import { Picker } from '../import/Picker.tsx';
import { blockers, persevere } from '../state/activity.ts';
import { collections, isForgotten, page, tab } from '../state/page.ts';
import { supply, switchTo } from '../workspace/navigation.ts';
import type { OpenCollection } from '../workspace/workspace.ts';

export function CourseData({ path }: { path: string }) {
  useLayoutEffect(() => {
    const controller = new AbortController();
    const giveUp = persevere(() => openCourse(path, controller.signal));
    return () => {
      giveUp();
      controller.abort();
    };
  }, [path]);
  return blockers.value.length === 0 ? <p class="waiting">Fetching {path}…</p> : null;
}

export function NeededData({ name }: { name: string }) {
  // Files that were opened for this link, and are not its data, are the newest collection.
  const known = useMemo(() => collections.peek().map(({ id }) => id), [name]);
  const other = collections.value.findLast((listed) => listed.name === name || !known.includes(listed.id));
  const use = (id: string) =>
    tab.dispatch((workspace) => ({ ...supply(workspace, id, {}), linkHadOtherData: id }), 'push');
  return (
    <section class="needed">
      <h1>This link needs “{name}”</h1>
      <p>
        {isForgotten(page.route.kept ?? '')
          ? 'This browser has forgotten that collection.'
          : 'It was made with someone’s own data, and a link never carries the data itself.'}{' '}
        Open{' '}
        {page.route.typed
          ? 'the project file, which has the tags that people typed,'
          : 'that file or folder, or its project file,'}{' '}
        from the menu above, or drop it here. The link’s parameters and selection will then apply to it.
      </p>
      {other && (
        <p role="status">This browser has {labelOf(other)}, but its content is different, so results may differ.</p>
      )}
      <div class="row">
        {other && (
          <button type="button" onClick={() => use(other.id)}>
            Use it anyway
          </button>
        )}
        <button type="button" onClick={() => tab.dispatch((workspace) => switchTo(workspace, 'sample'), 'push')}>
          Show the sample instead
        </button>
      </div>
    </section>
  );
}

export function Untagged({ collection: { id, content } }: { collection: OpenCollection }) {
  const pictures = content?.pictures.length ?? 0;
  return (
    <section class="needed">
      <h1>{pictures > 0 ? `${plural(pictures, 'picture')}, and no tags yet` : 'No tags or pictures yet'}</h1>
      <p>
        The model learns from who gave which tag to which picture.{' '}
        {pictures > 0 ? 'Any number of people can tag these in turn.' : 'Add a table of tags, or pictures to tag.'}
      </p>
      <div class="row">
        {pictures > 0 && (
          <button type="button" class="primary" onClick={() => page.update({ tagger: '' })}>
            Start tagging
          </button>
        )}
        <Picker label="Add pictures or tables" testId="add-files" onChosen={(chosen) => addTo(id, chosen)} />
      </div>
    </section>
  );
}
