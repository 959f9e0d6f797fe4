import { plural } from '../components/format.ts';
import { entries, labelOf, lastShown } from '../library/entries.ts';
import { withKeptEdits } from '../library/state.ts';
import { Picker } from '../open/Picker.tsx';
import type { Own } from '../open/read.ts';
import { addFiles } from '../open/session.ts';
import { blockers } from '../state/activity.ts';
import { collection, dataKey, neededData, shownOwn, switchTo } from '../state/collection.ts';
import { offlineState } from '../state/offline.ts';
import { edits } from '../state/subject.ts';
import { field, fragment, go, update } from '../state/url.ts';
import { LiveStrip } from '../views/recommend/LiveStrip.tsx';
import { Header } from './Header.tsx';
import { Notices } from './Notices.tsx';
import { Steps } from './Steps.tsx';
import { VIEWS, view } from './views.ts';

function NeededData({ name }: { name: string }) {
  const namesake = lastShown(entries.value.filter((entry) => entry.name === name));
  return (
    <section class="needed">
      <h1>This link needs “{name}”</h1>
      <p>
        It was made with someone’s own data, and a link never carries the data itself. Open that file or folder with the
        buttons above, or drop it here, and the link’s parameters and selection will apply to it.
      </p>
      {namesake && <p>This browser has a collection of that name, but with other content: {labelOf(namesake)}.</p>}
      <div class="row">
        {namesake && (
          <button
            type="button"
            onClick={() => go({ ...withKeptEdits(fragment.value, namesake.state), kept: namesake.id })}
          >
            Use it anyway
          </button>
        )}
        <button type="button" onClick={() => switchTo('sample')}>
          Show the sample instead
        </button>
      </div>
    </section>
  );
}

function Untagged({ own }: { own: Own }) {
  return (
    <section class="needed">
      <h1>{plural(own.pictured.length, 'picture')}, and no tags yet</h1>
      <p>The model learns from who gave which tag to which picture. Any number of people can tag these in turn.</p>
      <div class="row">
        <button type="button" class="primary" onClick={() => update({ tagger: '' })}>
          Start tagging
        </button>
        <Picker label="Add pictures or tables" testId="add-files" onChosen={(chosen) => addFiles(chosen, own)} />
      </div>
    </section>
  );
}

export function App() {
  const View = VIEWS[view.value];
  const needed = neededData.value;
  const own = shownOwn.value;
  const isUntagged = own?.report.taggings === 0 && !edits.value.some(({ kind }) => kind === 'add');
  const isShown = collection.value !== undefined && !isUntagged;
  const hasStrip = ['data', 'propagation', 'topics', 'tensor'].includes(view.value);
  return (
    <>
      <Header />
      {needed === undefined && !isUntagged && <Steps />}
      {/* The tagging dialog shows them, since it covers the page. */}
      {!(own && field('tagger') !== undefined) && <Notices />}
      <main>
        {needed !== undefined && <NeededData name={needed} />}
        {isUntagged && <Untagged own={own} />}
        {isShown && <View key={dataKey.value} />}
        {!collection.value && needed === undefined && blockers.value.length === 0 && (
          <p class="waiting">Starting the model…</p>
        )}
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
