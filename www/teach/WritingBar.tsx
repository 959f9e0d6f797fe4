import { plural } from '../components/format.ts';
import { tab, tables } from '../state/page.ts';
import { addStops, editDraft, openDraft } from '../workspace/drafts.ts';
import { captureView, panelsOnScreen } from './capture.ts';
import { showDialog } from './dialog.ts';

/** The panel that most of the window shows. */
function panelInSight(): [string, string] | undefined {
  const height = ([id]: [string, string]) => {
    const { top = 0, bottom = 0, width = 0 } = document.getElementById(id)?.getBoundingClientRect() ?? {};
    return width * (Math.min(bottom, innerHeight) - Math.max(top, 0));
  };
  return panelsOnScreen().sort((a, b) => height(b) - height(a))[0];
}

/** Stays at hand while a teacher goes from view to view. */
export function WritingBar() {
  const lesson = openDraft(tables.value);
  if (!lesson) return null;
  const add = () => {
    const [panel, title = 'A stop'] = panelInSight() ?? [];
    tab.dispatch((workspace) => addStops(workspace, lesson.id, [{ title, caption: '', ...captureView(panel) }]));
    showDialog('stops');
  };
  return (
    <aside class="writing" aria-label="The lesson that you are writing">
      <span>
        Writing <b>{lesson.title}</b>: {plural(lesson.stops.length, 'stop')}
      </span>
      <button type="button" class="primary" onClick={add}>
        Add this view as a stop
      </button>
      <button type="button" onClick={() => showDialog('stops')}>
        Edit, play or share
      </button>
      <button type="button" class="link" onClick={() => tab.dispatch(editDraft)}>
        Done
      </button>
    </aside>
  );
}
