import { useState } from 'preact/hooks';
import { Menu } from '../components/Menu.tsx';
import { FileActions } from '../import/FileActions.tsx';
import { CollectionChoice } from './Header.tsx';
import { Share } from './Share.tsx';
import { SiteActions } from './SiteActions.tsx';

/** The header's actions that a lesson keeps. */
export function LessonMenu() {
  const [isSharing, setSharing] = useState(false);
  return (
    <>
      <Menu label="Menu">
        <CollectionChoice />
        <FileActions />
        <hr />
        <SiteActions onShare={() => setSharing(true)} />
      </Menu>
      {isSharing && <Share onClose={() => setSharing(false)} />}
    </>
  );
}
