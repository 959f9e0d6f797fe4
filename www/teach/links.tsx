/** Links that are given to others, and what they need to find the data. */
import { CopyBox } from '../components/CopyBox.tsx';
import { projectName } from '../import/project.ts';
import { change, type Fragment, hashOf, without } from '../route/fragment.ts';
import { assignmentOf, isWithinLimit, LESSON_LIMIT, type Lesson } from '../route/lesson.ts';
import { useAnswer } from '../state/answers.ts';
import { page, tab, tables } from '../state/page.ts';
import { isBuiltIn } from '../workspace/library.ts';
import { valueAt } from '../workspace/tables.ts';
import { put } from '../workspace/workspace.ts';

/** The preference that says where the teacher has put a collection's project file. */
const PROJECT_PATH = 'project path';

const projectPath = () =>
  valueAt(tables.value, 'preference', page.collection?.id ?? '', PROJECT_PATH) ?? page.route.project ?? '';

export function useTypedTagCount(isWanted = true): number | undefined {
  const { value, stale } = useAnswer('spelling', isWanted ? { texts: page.typed.map(({ text }) => text) } : undefined);
  return stale ? undefined : value?.tags.length;
}

const urlOf = (fragment: Fragment) => new URL(hashOf(fragment), location.href).href;

/** The address of this state on the open collection. With `playsOnAny`, it names the collection only if that is the reader's own. */
export function useLink(state: Fragment, playsOnAny = false): string {
  const { collection, route } = page;
  const typed = useTypedTagCount(page.typed.length > 0) || undefined;
  const project = (collection?.content && projectPath().trim()) || undefined;
  const address = project
    ? { project }
    : playsOnAny && !collection?.content
      ? {}
      : { data: route.data, content: route.content, typed };
  return urlOf({ ...change({}, address), ...without(state, 'address') });
}

export function DataOfLink() {
  const { collection } = page;
  if (!collection?.content) return null;
  const setPath = (path: string) =>
    tab.dispatch((workspace) => put(workspace, 'preference', collection.id, PROJECT_PATH, path));
  return (
    <div class="note">
      A link holds neither your data nor typed tags, though it names the user, tag and picture that are selected or
      edited.{' '}
      {projectPath().trim()
        ? 'This one fetches the project file from this site.'
        : `Whoever follows it is asked to open “${collection.name}”.`}
      <label class="stacked hosted">
        To open it with one click, choose Save project, copy that file beside this site’s index.html, and give its name
        <input
          type="text"
          placeholder={projectName(collection.name)}
          value={projectPath()}
          onInput={(event) => setPath(event.currentTarget.value)}
        />
      </label>
    </div>
  );
}

/** `link` is the lesson's value of the key `lesson`. */
export function LessonLink({ lesson, link }: { lesson: Lesson; link: string }) {
  const state = change({}, { hidden: page.route.hidden, tour: 0, lesson: link });
  const isHomework = assignmentOf(lesson) !== undefined;
  // Every student must answer on the same data, whatever they have open.
  const onOpenData = useLink(state, !isHomework);
  const needsData = lesson.stops.some((stop) => !isBuiltIn(stop.state.data));
  if (!isWithinLimit(lesson)) {
    return (
      <p class="note" role="alert">
        This lesson is too large for a link. {LESSON_LIMIT} Shorten it, or divide it into two.
      </p>
    );
  }
  return (
    <>
      <CopyBox label="The lesson’s link" action="Copy its link" text={needsData ? onOpenData : urlOf(state)} />
      {isHomework && (
        <p class="hint">
          This site has no server, so it can’t keep answers secret. A student can find the folded answers and the
          figures before predicting.
        </p>
      )}
      {needsData && <DataOfLink />}
    </>
  );
}
