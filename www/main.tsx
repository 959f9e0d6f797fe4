import { render } from 'preact';
import { followSelection } from './components/reveal.ts';
import { embedWith, startModel } from './engine/ask.ts';
import { isEmpty, parseHash } from './route/fragment.ts';
import { App } from './shell/App.tsx';
import { endStartUp, persevere } from './state/activity.ts';
import { BUILT_IN } from './state/builtIn.ts';
import { embed } from './state/embeddings.ts';
import { keepOffline } from './state/offline.ts';
import { loadWorkspace, page, startPage } from './state/page.ts';
import { watchHostPolicy } from './state/policy.ts';
import { watchForRelease } from './state/release.ts';
import { catalogue, SceneContext } from './state/scene.ts';
import './styles/index.css';

const nextPaint = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

function loadModel(): void {
  persevere(async () => {
    catalogue.value = await startModel();
  });
  BUILT_IN.sample().catch(() => 'It is fetched again, and reported, if it is needed.');
}

async function start(): Promise<void> {
  embedWith(embed);
  watchHostPolicy();
  // The story's first screen needs to know only that the store has no collection to return to.
  const loading = loadWorkspace();
  // It does not need the model either, whose download and workers would delay it.
  const link = parseHash(location.hash);
  const mayBeStory = isEmpty(link) || link.story === 'start';
  if (!mayBeStory) loadModel();
  document.querySelector('.unstarted')?.remove();
  render(
    <SceneContext.Provider value={page}>
      <App />
    </SceneContext.Provider>,
    document.body.appendChild(document.createElement('div')),
  );
  keepOffline();
  watchForRelease();
  await loading;
  startPage();
  followSelection();
  if (mayBeStory) {
    if (page.route.story !== undefined) await nextPaint();
    loadModel();
  }
  endStartUp();
}

// public/requirements.js has already run, and has left this message if the page cannot run here.
if (!document.querySelector('.unsupported')) void start();
