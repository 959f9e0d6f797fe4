import { signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { Menu } from '../components/Menu.tsx';
import { Dialogs } from '../import/Dialogs.tsx';
import { FileActions } from '../import/FileActions.tsx';
import { reading } from '../import/importing.ts';
import { labelOf } from '../import/label.ts';
import { collections, named, neededData, page, tab } from '../state/page.ts';
import { switchTo } from '../workspace/navigation.ts';
import { startLesson } from '../workspace/playing.ts';
import { Share } from './Share.tsx';
import { SiteActions } from './SiteActions.tsx';

/** A narrow header has room for the steps and one menu. */
const narrow = matchMedia('(max-width: 64rem)');
const isNarrow = signal(narrow.matches);
narrow.addEventListener('change', () => {
  isNarrow.value = narrow.matches;
});

export function CollectionChoice() {
  const choose = (key: string) => tab.dispatch((workspace) => switchTo(workspace, key), 'push');
  return (
    <select
      aria-label="Collection"
      value={named.value?.id ?? page.route.data ?? 'sample'}
      onChange={(event) => choose(event.currentTarget.value)}
    >
      <option value="sample">Sample (simulated users)</option>
      <option value="toy">Toy to edit</option>
      {page.route.data === 'example' && <option value="example">The story’s example</option>}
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
  );
}

function StartLesson() {
  const { lesson, tour } = page.route;
  if (!lesson || tour !== undefined) return null;
  const start = () => tab.dispatch((workspace) => startLesson(workspace, lesson), 'push');
  return (
    <button type="button" class="primary" disabled={!page.collection} onClick={start}>
      Start the lesson
    </button>
  );
}

/** Its children are the steps. */
export function Header({ children }: { children: ComponentChildren }) {
  const [isSharing, setSharing] = useState(false);
  const isWide = !isNarrow.value;
  const otherActions = (
    <>
      <SiteActions onShare={() => setSharing(true)} />
      <a href="#story=start">Read the story</a>
    </>
  );
  return (
    <header class="site-header">
      <a class="brand" href="#story=start" aria-label="TFC Workbench: the story">
        <img src="icon.svg" alt="" width="24" height="24" /> <span>TFC Workbench</span>
      </a>
      {isWide && <CollectionChoice />}
      <div class="header-steps">{children}</div>
      {reading.value && (
        <button type="button" onClick={() => reading.value?.abort()}>
          Stop reading
        </button>
      )}
      {isWide && <StartLesson />}
      <Menu class="first-menu" label={<span>{isWide ? 'Files' : 'Menu'}</span>}>
        {!isWide && <CollectionChoice />}
        {!isWide && <StartLesson />}
        <FileActions />
        {!isWide && <hr />}
        {!isWide && otherActions}
      </Menu>
      {isWide && <Menu label="Menu">{otherActions}</Menu>}
      <Dialogs />
      {isSharing && <Share onClose={() => setSharing(false)} />}
    </header>
  );
}
