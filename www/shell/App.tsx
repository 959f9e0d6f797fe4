import { blockers } from '../state/activity.ts';
import { collection, dataKey, neededData, switchTo } from '../state/collection.ts';
import { offlineState } from '../state/offline.ts';
import { LiveStrip } from '../views/recommend/LiveStrip.tsx';
import { Header } from './Header.tsx';
import { Notices } from './Notices.tsx';
import { Steps } from './Steps.tsx';
import { VIEWS, view } from './views.ts';

function NeededData({ name }: { name: string }) {
  return (
    <section class="needed">
      <h1>This link needs “{name}”</h1>
      <p>
        It was made with someone’s own data, and a link never carries the data itself. Open that file or folder with the
        buttons above, or drop it here, and the link’s parameters and selection will apply to it.
      </p>
      <button type="button" onClick={() => switchTo('sample')}>
        Show the sample instead
      </button>
    </section>
  );
}

export function App() {
  const View = VIEWS[view.value];
  const needed = neededData.value;
  const isShown = collection.value !== undefined && needed === undefined;
  const hasStrip = ['data', 'propagation', 'topics', 'tensor'].includes(view.value);
  return (
    <>
      <Header />
      {needed === undefined && <Steps />}
      <Notices />
      <main>
        {needed !== undefined && <NeededData name={needed} />}
        {isShown && <View key={dataKey.value} />}
        {!isShown && needed === undefined && blockers.value.length === 0 && <p class="waiting">Starting the model…</p>}
      </main>
      {isShown && hasStrip && <LiveStrip />}
      <footer class="site-footer">
        The method is Rafailidis and Daras’s{' '}
        <cite>
          The TFC Model: Tensor Factorization and Tag Clustering for Item Recommendation in Social Tagging Systems
        </cite>
        . Everything runs in this browser, and your files never leave it. The sample’s pictures are Microsoft’s Fluent
        Emoji. <a href="notices.txt">Licences</a>
        <p role="status">{offlineState.value}</p>
      </footer>
    </>
  );
}
