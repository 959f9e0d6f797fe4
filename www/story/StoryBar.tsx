/** The bar above the story: its chapters, and the ways into the workbench. */
import { Link } from '../components/Link.tsx';
import { ThemeButton } from '../components/ThemeButton.tsx';
import { openOrAdd } from '../import/importing.ts';
import { Picker } from '../import/Picker.tsx';
import { SCREENS } from './script.tsx';

export function StoryBar({ active }: { active: number }) {
  const current = SCREENS.findLast(({ chapter }, index) => chapter && index <= active);
  return (
    <header class="story-bar" style={{ '--read': active / (SCREENS.length - 1) }}>
      <Link class="brand" to={{ story: 'start' }}>
        <img src="icon.svg" alt="" width="24" height="24" /> TFC
      </Link>
      <nav aria-label="Chapters">
        {SCREENS.filter(({ chapter }) => chapter).map((screen) => (
          <Link key={screen.id} to={{ story: screen.id }} aria-current={screen === current ? 'step' : undefined}>
            {screen.chapter}
          </Link>
        ))}
      </nav>
      <Picker label="Your files" testId="open-files" onChosen={openOrAdd} />
      <Link class="button" to={{ story: undefined }}>
        Workbench
      </Link>
      <ThemeButton />
    </header>
  );
}
