import { useState } from 'preact/hooks';
import { ThemeButton } from '../components/ThemeButton.tsx';
import { labelOf } from '../import/label.ts';
import { OpenBar } from '../import/OpenBar.tsx';
import { collections, named, neededData, page, tab } from '../state/page.ts';
import { showDialog } from '../teach/dialog.ts';
import { openStory, switchTo } from '../workspace/navigation.ts';
import { startLesson } from '../workspace/playing.ts';
import { Share } from './Share.tsx';

export function Header() {
  const [isSharing, setSharing] = useState(false);
  const choose = (key: string) => tab.dispatch((workspace) => switchTo(workspace, key), 'push');
  return (
    <header class="site-header">
      <span class="brand">
        <img src="icon.svg" alt="" width="24" height="24" /> TFC Workbench
      </span>
      <select
        aria-label="Collection"
        value={named.value?.id ?? page.route.data ?? 'sample'}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        <option value="sample">Sample (simulated users)</option>
        <option value="toy">Toy to edit</option>
        {neededData.value && <option value={page.route.data}>{neededData.value} (not open)</option>}
        {collections.value.length > 0 && (
          <optgroup label="Your collections">
            {collections.value.map((entry) => (
              <option key={entry.id} value={entry.id}>
                {labelOf(entry)}
              </option>
            ))}
          </optgroup>
        )}
      </select>
      <OpenBar />
      <span class="spacer" />
      {page.route.tour === undefined && (
        <button
          type="button"
          class="primary"
          disabled={!page.collection}
          onClick={() =>
            tab.dispatch(
              (workspace) => (page.route.lesson ? startLesson(workspace, page.route.lesson) : openStory(workspace)),
              'push',
            )
          }
        >
          {page.route.lesson ? 'Start the lesson' : 'Read the story'}
        </button>
      )}
      <button type="button" disabled={!page.collection} onClick={() => showDialog('menu')}>
        Teach
      </button>
      <button type="button" disabled={!page.collection} onClick={() => setSharing(true)}>
        Share
      </button>
      <ThemeButton />
      {isSharing && <Share onClose={() => setSharing(false)} />}
    </header>
  );
}
