import { useState } from 'preact/hooks';
import { Menu } from '../components/Menu.tsx';
import { FileActions } from '../import/FileActions.tsx';
import { page } from '../state/page.ts';
import { isDark, toggleTheme } from '../state/theme.ts';
import { showDialog } from '../teach/dialog.ts';
import { CollectionChoice } from './Header.tsx';
import { Share } from './Share.tsx';

/** The header's actions that a lesson keeps. */
export function LessonMenu() {
  const [isSharing, setSharing] = useState(false);
  return (
    <>
      <Menu label="Menu">
        <CollectionChoice />
        <FileActions />
        <hr />
        <button type="button" disabled={!page.collection} onClick={() => setSharing(true)}>
          Share
        </button>
        <button type="button" disabled={!page.collection} onClick={() => showDialog('menu')}>
          Teach
        </button>
        <button type="button" aria-pressed={isDark.value} onClick={toggleTheme}>
          Dark theme
        </button>
      </Menu>
      {isSharing && <Share onClose={() => setSharing(false)} />}
    </>
  );
}
