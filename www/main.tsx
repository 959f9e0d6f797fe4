import { render } from 'preact';
import { followSelection } from './components/reveal.ts';
import { embedWith, loadCatalogue } from './engine/ask.ts';
import { App } from './shell/App.tsx';
import { endStartUp, persevere } from './state/activity.ts';
import { BUILT_IN } from './state/builtIn.ts';
import { embed } from './state/embeddings.ts';
import { keepOffline } from './state/offline.ts';
import { loadWorkspace, page, startPage } from './state/page.ts';
import { watchForRelease } from './state/release.ts';
import { catalogue, SceneContext } from './state/scene.ts';
import './styles/index.css';

async function start(): Promise<void> {
  embedWith(embed);
  // The workers and the downloads are under way; they start sooner if this task ends here.
  BUILT_IN.sample().catch(() => 'It is fetched again, and reported, if it is needed.');
  await new Promise((resolve) => setTimeout(resolve));
  document.querySelector('.unstarted')?.remove();
  render(
    <SceneContext.Provider value={page}>
      <App />
    </SceneContext.Provider>,
    document.body.appendChild(document.createElement('div')),
  );
  keepOffline();
  watchForRelease();

  persevere(async () => {
    catalogue.value = await loadCatalogue();
  });
  // The story's first screen needs to know only that the store has no collection to return to.
  await loadWorkspace();
  startPage();
  followSelection();
  endStartUp();
}

// public/requirements.js has already run, and has left this message if the page cannot run here.
if (!document.querySelector('.unsupported')) void start();
