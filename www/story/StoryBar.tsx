/** The bar above the story: its chapters, and the ways into the workbench. */

import { Link } from '../components/Link.tsx';
import { ThemeButton } from '../components/ThemeButton.tsx';
import { openOrAdd } from '../import/importing.ts';
import { Picker } from '../import/Picker.tsx';
import { stopPresenting } from './clicker.ts';
import { SCREENS } from './script/index.ts';

interface Props {
  active: number;
  /** It is given while the story is being presented. */
  onStep?(by: number): void;
}

export function StoryBar({ active, onStep }: Props) {
  const current = SCREENS.findLast(({ chapter }, index) => chapter && index <= active);
  return (
    <header class="reading-bar story-bar" style={{ '--read': active / (SCREENS.length - 1) }}>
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
      {onStep ? (
        <>
          <button type="button" aria-label="Previous screen" onClick={() => onStep(-1)}>
            ←
          </button>
          <button type="button" aria-label="Next screen" onClick={() => onStep(1)}>
            →
          </button>
          <button type="button" onClick={stopPresenting}>
            Stop presenting
          </button>
        </>
      ) : (
        <>
          <Picker label="Your files" testId="open-files" onChosen={openOrAdd} />
          <Link class="button" to={{ story: undefined }}>
            Workbench
          </Link>
        </>
      )}
      <ThemeButton />
    </header>
  );
}
