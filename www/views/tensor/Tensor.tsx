import { Controls } from '../../components/Controls.tsx';
import { Disclosure } from '../../components/Disclosure.tsx';
import { Layout } from '../../components/Layout.tsx';
import { Link } from '../../components/Link.tsx';
import { useAnswer } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';
import { RANKS } from './lowRanks.ts';
import { Patterns } from './Patterns.tsx';
import { Ranks } from './Ranks.tsx';
import { TensorCube } from './TensorCube.tsx';
import { Unfoldings } from './Unfoldings.tsx';
import { UserSlice } from './UserSlice.tsx';

const PARTS = [
  { name: 'cube', title: 'The tensor', Part: TensorCube, dials: RANKS },
  { name: 'patterns', title: 'Its patterns', Part: Patterns, dials: [] },
  { name: 'ranks', title: 'The ranks', Part: Ranks, dials: [] },
  { name: 'slice', title: 'The result', Part: UserSlice, dials: RANKS },
] as const;

export default function Tensor() {
  const { route } = useScene();
  const { name, Part, dials } = PARTS.find(({ name }) => name === route.part) ?? PARTS[0];
  const isSmall = !!useAnswer('unfoldings', {}).value?.slices.length;
  return (
    <Layout
      isStep
      title="Step 3: keep the strong patterns"
      lead={undefined}
      aside={<Controls show={[...dials]} more={['group:ranks']} />}
    >
      <nav class="parts" aria-label="Parts of step 3">
        {PARTS.map((part) => (
          <Link key={part.name} to={{ part: part.name }} aria-current={part.name === name ? 'step' : undefined}>
            {part.title}
          </Link>
        ))}
      </nav>
      <Part />
      {(isSmall || route.open.includes('unfoldings')) && (
        <Disclosure name="unfoldings" title="Every number of the unfoldings and the core">
          <Unfoldings />
        </Disclosure>
      )}
    </Layout>
  );
}
