import { Answer } from '../../components/Answer.tsx';
import { Controls } from '../../components/Controls.tsx';
import { Disclosure } from '../../components/Disclosure.tsx';
import { Exhibit } from '../../components/Exhibit.tsx';
import { percent } from '../../components/format.ts';
import { Layout } from '../../components/Layout.tsx';
import { Link } from '../../components/Link.tsx';
import { SearchBox } from '../../components/SearchBox.tsx';
import { Term } from '../../components/Term.tsx';
import type { Spectra } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';
import { useLowerRanks } from './lowRanks.ts';
import { Patterns } from './Patterns.tsx';
import { SliceKey, SliceTable } from './SliceTable.tsx';
import { MODES, Spectrum } from './Spectrum.tsx';
import { TensorCube } from './TensorCube.tsx';
import { Tucker } from './Tucker.tsx';
import { Unfoldings } from './Unfoldings.tsx';

/** With this share of A's squared weights, Â is called close to it. */
const CLOSE = 0.8;

function Closeness({ kept: [least, most] }: Spectra) {
  const lower = useLowerRanks();
  return (
    <p class="note">
      {least >= CLOSE ? (
        <>
          <b>At these ranks Â is close to A:</b> it keeps at least {percent(Math.floor(100 * least) / 100)} of the
          squared weights, so step 3 changes little.{' '}
        </>
      ) : (
        `At these ranks Â keeps at most ${percent(Math.ceil(100 * most) / 100)} of A’s squared weights. The less it keeps, the more it blurs users, topics and pictures into those like them. `
      )}
      {lower && (
        <button type="button" class="link" onClick={lower}>
          Try low ranks
        </button>
      )}
    </p>
  );
}

function Handles({ modes }: Spectra) {
  return (
    <div class="spectra">
      {modes.map((mode, place) => (
        <Spectrum key={MODES[place]?.name} mode={mode} place={place} />
      ))}
    </div>
  );
}

function Ranks() {
  return (
    <Exhibit name="ranks" title="The core and the factors">
      <Answer to={useAnswer('spectra', {})}>
        {(spectra) => (
          <>
            <Tucker modes={spectra.modes} />
            <Handles {...spectra} />
            <Closeness {...spectra} />
          </>
        )}
      </Answer>
    </Exhibit>
  );
}

function Rebuilt() {
  const { query, route, update } = useScene();
  const slice = useAnswer('slice', query);
  return (
    <Exhibit name="slice" title="One user’s slice">
      <Answer to={useAnswer('spectra', {})}>{(spectra) => <Handles {...spectra} />}</Answer>
      <Answer to={slice}>
        {({ slice, topics, images }) => <SliceTable slices={[slice]} topics={topics} images={images} />}
      </Answer>
      <div class="row">
        <SearchBox
          label="User"
          among="users"
          value={(!slice.stale && slice.value?.slice.user) || (route.user ?? slice.value?.slice.user ?? '')}
          onChoose={(user) => update({ user: user || undefined, tag: undefined })}
        />
        <SliceKey />
      </div>
    </Exhibit>
  );
}

const PARTS = [
  {
    name: 'cube',
    title: 'The tensor',
    Part: TensorCube,
    lead: (
      <>
        The weights from step 2 fill a user × topic × picture <Term of="tensor" />, called A.
      </>
    ),
  },
  {
    name: 'patterns',
    title: 'Its patterns',
    Part: Patterns,
    lead: (
      <>
        <Term of="HOSVD" /> finds its patterns. In each, all at the + end goes together, and not with the − end.
      </>
    ),
  },
  {
    name: 'ranks',
    title: 'Keep the strongest',
    Part: Ranks,
    lead: (
      <>
        Drag a handle to set a <Term of="rank" />: how many patterns are kept. A small <Term of="core" /> says how they
        combine.
      </>
    ),
  },
  {
    name: 'slice',
    title: 'Rebuild it',
    Part: Rebuilt,
    lead: 'Drag the users’ handle far to the left, and watch one user’s empty cells fill from users like them.',
  },
] as const;

export default function Tensor() {
  const { route } = useScene();
  const { name, lead, Part } = PARTS.find(({ name }) => name === route.part) ?? PARTS[0];
  return (
    <Layout
      isStep
      title="Step 3: keep the strong patterns"
      lead={lead}
      aside={<Controls title="Step 3" show={['user_rank', 'topic_rank', 'image_rank']} more={['group:ranks']} />}
    >
      <nav class="parts" aria-label="Parts of step 3">
        {PARTS.map((part) => (
          <Link key={part.name} to={{ part: part.name }} aria-current={part.name === name ? 'step' : undefined}>
            {part.title}
          </Link>
        ))}
      </nav>
      <Part />
      <Disclosure name="unfoldings" title="Every number of the unfoldings and the core">
        <Unfoldings />
      </Disclosure>
    </Layout>
  );
}
