import { page } from '../state/page.ts';
import { isDark, toggleTheme } from '../state/theme.ts';
import { showDialog } from '../teach/dialog.ts';

/** The entries of the main menu, in the workbench and in a lesson. */
export function SiteActions({ onShare }: { onShare(): void }) {
  return (
    <>
      <button type="button" disabled={!page.collection} onClick={onShare}>
        Share
      </button>
      <button type="button" disabled={!page.collection} onClick={() => showDialog('menu')}>
        Teach
      </button>
      <button type="button" aria-pressed={isDark.value} onClick={toggleTheme}>
        Dark theme
      </button>
    </>
  );
}
