import { Answer } from '../../components/Answer.tsx';
import { Controls } from '../../components/Controls.tsx';
import { count, plural } from '../../components/format.ts';
import { Layout } from '../../components/Layout.tsx';
import { PictureRow } from '../../components/Picture.tsx';
import { Term } from '../../components/Term.tsx';
import { OpenPanel } from '../../open/OpenPanel.tsx';
import type { DataSummary } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { dataKey, isBuiltIn } from '../../state/collection.ts';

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
          `${plural(mergedSpellings, 'spelling')} of tags joined others, as “Hip-Hop” joins “hiphop”. `}
        {picturesLeftOut > 0 &&
          `${plural(picturesLeftOut, 'untagged picture')} left out: set “Fewest uses of an image” to 0 to keep all. `}
        {data.expertRows > 0 && (
          <>
            {plural(data.expertRows, 'row')} hold <Term of="expert tags" />.
          </>
        )}
      </p>
    </section>
  );
}

function Overview({ data }: { data: DataSummary }) {
  const figures = {
    users: data.users,
    tags: data.tags,
    images: data.images,
    'with pictures': data.pictures,
    triplets: data.report.kept,
  };
  return (
    <>
      <dl class="figures">
        {Object.entries(figures).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{count(value)}</dd>
          </div>
        ))}
      </dl>
      <h2>
        {data.classCount > 0 ? plural(data.classCount, 'class', 'classes') : 'The most tagged images'}
        {data.classCount > data.classes.length && <small>the largest {data.classes.length}</small>}
      </h2>
      <ul class={data.classCount > 0 ? 'classes' : 'classless'}>
        {data.classes.map(({ name, size, examples }) => (
          <li key={name ?? ''}>
            {data.classCount > 0 && (
              <div>
                {name ?? 'no class'} <small>{count(size)}</small>
              </div>
            )}
            <PictureRow images={examples} />
          </li>
        ))}
      </ul>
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
    </>
  );
}

export default function Data() {
  const data = useAnswer('data', {});
  return (
    <Layout
      title="Who gave which tag to which picture"
      lead={
        <>
          All that the model knows is a list of <Term of="triplet">triplets</Term>, the pictures’ pixels, and each
          picture’s <Term of="class" />.
          {dataKey.value === 'sample' &&
            ' The sample’s users are simulated, so it shows how the method works but not how well.'}
        </>
      }
      aside={<Controls title="Cleaning" show={['group:cleaning']} />}
    >
      <Answer to={data}>{(value) => <Overview data={value} />}</Answer>
      {isBuiltIn.value && (
        <p class="hint">
          To repeat this on the command line, download <a href={`${dataKey.value}.zip`}>{dataKey.value}.zip</a>.
        </p>
      )}
      <OpenPanel />
    </Layout>
  );
}
