/** The explanation that the site opens on. Each screen has a scene of its own, so it keeps the reader's choices. */
import { useMemo } from 'preact/hooks';
import { Notices } from '../components/Notices.tsx';
import { Dialogs } from '../import/Dialogs.tsx';
import { BUILT_IN } from '../state/builtIn.ts';
import { page } from '../state/page.ts';
import { figureScene, SceneContext } from '../state/scene.ts';
import { useClicker } from './clicker.ts';
import { useLoaded } from './loading.ts';
import { Screens } from './Screens.tsx';
import { StoryBar } from './StoryBar.tsx';
import { SCREENS } from './script/index.ts';

export function Story() {
  const scenes = useMemo(() => SCREENS.map(({ state }) => figureScene(state)), []);
  const active = Math.max(
    0,
    SCREENS.findIndex(({ id }) => id === page.route.story),
  );
  const goTo = (index: number) => SCREENS[index] && page.update({ story: SCREENS[index].id }, 'replace');
  const isPresenting = page.route.stage === 'present';
  useClicker(isPresenting, (by) => goTo(active + by));
  const [screen, scene] = [SCREENS[active], scenes[active]];
  useLoaded(scene, BUILT_IN[screen?.state.data === 'sample' ? 'sample' : 'example']);
  return (
    <div class="story">
      <StoryBar active={active} onStep={isPresenting ? (by) => goTo(active + by) : undefined} />
      <Dialogs />
      <Notices />
      <main>
        <Screens label="The story" screens={SCREENS} active={active} onScrolled={goTo} isPresenting={isPresenting}>
          <SceneContext.Provider value={scene}>
            {screen?.figure}
            {active > 0 && (
              <div key={screen?.id} class="story-controls">
                {screen?.control}
              </div>
            )}
          </SceneContext.Provider>
        </Screens>
      </main>
    </div>
  );
}
