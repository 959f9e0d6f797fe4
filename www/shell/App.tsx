import { lazy, useLazy } from '../components/lazy.tsx';
import { Notices } from '../components/Notices.tsx';
import { Dialogs } from '../import/Dialogs.tsx';
import { blockers } from '../state/activity.ts';
import { offlineState } from '../state/offline.ts';
import { neededData, page } from '../state/page.ts';
import { hasCatalogue } from '../state/scene.ts';
import { Story } from '../story/Story.tsx';
import { dialog } from '../teach/dialog.ts';
import { WritingBar } from '../teach/WritingBar.tsx';
import { LiveStrip } from '../views/recommend/LiveStrip.tsx';
import { COURSE } from '../workspace/library.ts';
import { DropZone } from './DropZone.tsx';
import { CourseData, NeededData, Untagged } from './Empty.tsx';
import { Header } from './Header.tsx';
import { LessonMenu } from './LessonMenu.tsx';
import { LinkChecks } from './LinkChecks.tsx';
import { Steps } from './Steps.tsx';
import { VIEWS } from './views.ts';

const loadPlayer = () => import('../lesson/Player.tsx');
const Teach = lazy(() => import('../teach/Teach.tsx'));
const Slides = lazy(() => import('../lesson/Slides.tsx'));
const SoftStep = lazy(() => import('../views/soft/SoftStep.tsx'));
const PictureDialog = lazy(() => import('../views/data/PictureDialog.tsx'));

export function App() {
  const { data, story } = page.route;
  return (
    <>
      <DropZone />
      {story !== undefined ? <Story /> : data !== undefined && <Workbench />}
    </>
  );
}

function Footer() {
  return (
    <footer class="site-footer">
      The method is Rafailidis and Daras’s{' '}
      <cite>
        The TFC Model: Tensor Factorization and Tag Clustering for Item Recommendation in Social Tagging Systems
      </cite>
      . Everything runs in this browser, and your files never leave it. The sample’s pictures are Microsoft’s Fluent
      Emoji. <a href="notices.txt">Licences</a>
      <p role="status">{offlineState.value}</p>
    </footer>
  );
}

function Lesson() {
  const Player = useLazy(loadPlayer)?.default;
  return Player ? (
    <Player>
      <LessonMenu />
    </Player>
  ) : null;
}

function Workbench() {
  const { collection, route } = page;
  const View = page.showsSoftStep ? SoftStep : VIEWS[route.view];
  const needed = neededData.value;
  const { edits, typed = [] } = page.subject;
  const isUntagged =
    collection?.content?.report.taggings === 0 && typed.length === 0 && !edits.some(({ kind }) => kind === 'add');
  const isShown = collection !== undefined && hasCatalogue.value && !isUntagged;
  const isStudent = route.view === 'class';
  // The tagging dialog shows them, since it covers the page.
  const notices = !(collection?.content && route.tagger !== undefined) && <Notices />;
  if ((route.tour !== undefined || route.stage !== undefined) && needed === undefined && !isUntagged) {
    return (
      <div class="framed">
        {collection && <LinkChecks />}
        {notices}
        {route.tour !== undefined && route.stage !== 'embed' ? <Lesson /> : <Slides />}
        <Dialogs />
        {dialog.value && <Teach />}
      </div>
    );
  }
  // Whoever must open files needs the header.
  const isBare = (isStudent || route.stage !== undefined) && (needed === undefined || route.data === COURSE);
  const hasStrip = ['data', 'propagation', 'topics', 'tensor'].includes(route.view);
  return (
    <div>
      <button type="button" class="skip" onClick={() => document.querySelector('main')?.focus()}>
        Skip to the view
      </button>
      {isBare ? <Dialogs /> : <Header>{needed === undefined && !isUntagged && <Steps />}</Header>}
      {collection && <LinkChecks />}
      {!isBare && <WritingBar />}
      {notices}
      <main tabIndex={-1}>
        {needed !== undefined && (route.data === COURSE ? <CourseData path={needed} /> : <NeededData name={needed} />)}
        {isUntagged && collection && <Untagged collection={collection} />}
        {isShown && <View key={collection.id} />}
        {!isShown && !isUntagged && needed === undefined && blockers.value.length === 0 && (
          <p class="waiting">Starting the model…</p>
        )}
      </main>
      {isShown && route.picture !== undefined && <PictureDialog />}
      {isShown && hasStrip && <LiveStrip />}
      {!isBare && <Footer />}
      {dialog.value && <Teach />}
    </div>
  );
}
