import { Answer } from '../../components/Answer.tsx';
import { Controls } from '../../components/Controls.tsx';
import { Disclosure } from '../../components/Disclosure.tsx';
import { count, figure } from '../../components/format.ts';
import { Layout } from '../../components/Layout.tsx';
import { SearchBox } from '../../components/SearchBox.tsx';
import { Term } from '../../components/Term.tsx';
import { useAnswer } from '../../state/answers.ts';
import { query } from '../../state/subject.ts';
import { field, update } from '../../state/url.ts';
import { SliceKey, SliceTable } from './SliceTable.tsx';
import { MODES, Spectrum } from './Spectrum.tsx';
import { Unfoldings } from './Unfoldings.tsx';

export default function Tensor() {
  const spectra = useAnswer('spectra', {});
  const slice = useAnswer('slice', query.value);
  return (
    <Layout
      isStep
      title="Step 3: keep the strong patterns"
      lead={
        <>
          The weights fill a user × topic × picture <Term of="tensor" />. <Term of="HOSVD" /> rebuilds it from its
          strongest patterns alone. That blurs it: empty cells that fit the patterns gain weight, and so can be
          recommended.
        </>
      }
      aside={<Controls title="Step 3" show={['user_rank', 'topic_rank', 'image_rank']} more={['group:ranks']} />}
    >
      <Answer to={spectra}>
        {({ modes, stored }) => (
          <>
            <div class="spectra">
              {modes.map((mode, place) => (
                <Spectrum key={MODES[place]?.name} mode={mode} place={place} />
              ))}
            </div>
            <p class="hint">
              Each curve is one <Term of="mode" />
              ’s <Term of="singular value">singular values</Term>, strongest first. Drag its handle to set the{' '}
              <Term of="rank" />. The tensor is {modes.map(({ size }) => count(size)).join(' × ')}, and{' '}
              {figure((100 * stored) / modes.reduce((cells, { size }) => cells * size, 1))}% of its cells are filled.
            </p>
          </>
        )}
      </Answer>
      <section id="slice">
        <header class="row">
          <h2>One user’s slice, before and after</h2>
          <SearchBox
            label="User"
            among="users"
            value={(!slice.stale && slice.value?.slice.user) || (field('user') ?? slice.value?.slice.user ?? '')}
            onChoose={(user) => update({ user: user || undefined, tag: undefined })}
          />
        </header>
        <Answer to={slice}>
          {({ slice, topics, images }) => (
            <>
              <SliceTable slices={[slice]} topics={topics} images={images} />
              <SliceKey />
            </>
          )}
        </Answer>
      </section>
      <Disclosure name="unfoldings" title="The unfoldings and the core">
        <Unfoldings />
      </Disclosure>
    </Layout>
  );
}
