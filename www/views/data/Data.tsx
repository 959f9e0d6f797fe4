import { Answer } from '../../components/Answer.tsx';
import { Controls } from '../../components/Controls.tsx';
import { count, plural } from '../../components/format.ts';
import { Layout } from '../../components/Layout.tsx';
import { Term } from '../../components/Term.tsx';
import { OpenPanel } from '../../import/OpenPanel.tsx';
import type { DataSummary } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';
import { isBuiltIn } from '../../workspace/library.ts';
import { Collection } from './Collection.tsx';
import { useItemNoun } from './noun.ts';
import { Sparsity } from './Sparsity.tsx';

function Cleaning({ data }: { data: DataSummary }) {
  const { read, kept, mergedSpellings, picturesLeftOut } = data.report;
  const rows: [string, number][] = [['read', read], ...data.changes, ['kept', kept]];
  return (
    <section>
      <h2>What cleaning did</h2>
      <table class="ledger">
        <tbody>
          {rows.map(([what, number]) => (
            <tr key={what}>
              <td>{plural(number, 'row')}</td>
              <th scope="row">{what}</th>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="hint">
        {mergedSpellings > 0 &&
          `${plural(mergedSpellings, 'spelling')} of tags merged with another, as “Hip-Hop” does with “hiphop”. `}
        {picturesLeftOut > 0 &&
          `Cleaning left out ${plural(picturesLeftOut, 'untagged picture')}. To keep them, set “Minimum uses of an image” to 0. `}
        {data.expertRows > 0 && (
          <>
            {plural(data.expertRows, 'row')} hold <Term of="expert tags" />.
          </>
        )}
      </p>
    </section>
  );
}

function Figures({ data }: { data: DataSummary }) {
  const figures = {
    triplets: data.report.kept,
    users: data.users,
    tags: data.tags,
    images: data.images,
    'with pictures': data.pictures,
  };
  return (
    <dl class="figures">
      {Object.entries(figures).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{count(value)}</dd>
        </div>
      ))}
    </dl>
  );
}

function Overview({ data }: { data: DataSummary }) {
  return (
    <div class="halves">
      <Cleaning data={data} />
      <section>
        <h2>The most used tags</h2>
        <ul class="chips">
          {data.topTags.map(({ name, value }) => (
            <li key={name} class="chip">
              {name} <small>{count(value)}</small>
            </li>
          ))}
        </ul>
      </section>
    </div>
  );
}

export default function Data() {
  const { collection } = useScene();
  const data = useAnswer('data', {});
  const noun = useItemNoun();
  return (
    <Layout
      title={`Who gave which tag to which ${noun}`}
      lead={
        <>
          The model learns from <Term of="triplet">triplets</Term>: a user, a tag and{' '}
          {noun === 'item' ? 'an item' : 'a picture'}.
          {collection?.id === 'sample' && ' The sample’s users are simulated.'}
        </>
      }
      aside={
        <>
          {data.value && <Figures data={data.value} />}
          <Controls title="The data" show={['descriptor']} more={['group:cleaning']} />
        </>
      }
    >
      <Collection />
      <Sparsity />
      <Answer to={data}>{(value) => <Overview data={value} />}</Answer>
      {isBuiltIn(collection?.id) && (
        <p class="hint">
          To repeat this on the command line, download <a href={`${collection?.id}.zip`}>{collection?.id}.zip</a>.
        </p>
      )}
      <OpenPanel />
    </Layout>
  );
}
