import { Answer } from '../../components/Answer.tsx';
import { Controls } from '../../components/Controls.tsx';
import { Disclosure } from '../../components/Disclosure.tsx';
import { Gauge } from '../../components/Gauge.tsx';
import { Layout } from '../../components/Layout.tsx';
import { lazy } from '../../components/lazy.tsx';
import { useAnswer } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';
import { Interests } from './Interests.tsx';
import { ModelChoice } from './ModelChoice.tsx';
import { QueryBoxes } from './QueryBoxes.tsx';
import { Ranking } from './Ranking.tsx';
import { UserProfile } from './UserProfile.tsx';
import { Why } from './Why.tsx';

const BeAUser = lazy(() => import('./BeAUser.tsx'));
const TryPicture = lazy(() => import('./TryPicture.tsx'));

export default function Recommend() {
  const { collection, isHidden, isPublished, query, route, update } = useScene();
  const profile = useAnswer('profile', query);
  // The tuned model is there to be seen beside the published one.
  const other = route.compare ?? (route.model === 'tuned' ? 'tfc' : '');
  const hasPictures = (collection?.content?.report.pictures ?? 1) > 0;
  const remedy = (
    <button type="button" class="link" onClick={() => update({ user: undefined, tag: undefined })}>
      Choose for me
    </button>
  );
  const aside = (
    <>
      <Controls
        title="One dial from each step"
        show={['threshold', 'propagation_strength', 'topics', 'user_rank']}
        models={[route.model, other].filter(Boolean)}
      />
      <Gauge />
      <ModelChoice other={other} />
    </>
  );
  return (
    <Layout
      title="Which pictures would this user like?"
      lead={
        <>
          {isPublished
            ? 'TFC learns from who gave which tag to which picture, in the three steps above.'
            : 'Another model makes this list. The three steps above are TFC’s, for comparison.'}
          {collection?.id === 'sample' && ' The sample’s users are simulated.'}
        </>
      }
      aside={aside}
    >
      <div class="recommend-columns">
        <div class="rankings">
          <QueryBoxes resolved={profile} />
          {!profile.refusal && (
            <>
              <div class={other ? 'compared' : undefined}>
                <Ranking />
                {other && <Ranking model={other} />}
              </div>
              <Why />
              <Interests />
              {other && other !== route.model && <Interests model={other} />}
            </>
          )}
          {!profile.refusal && !other && !isHidden('model') && (
            <button type="button" class="invitation" onClick={() => update({ compare: 'tuned' })}>
              Show the tuned model beside it
            </button>
          )}
        </div>
        <Answer to={profile} remedy={remedy}>
          {(value) => <UserProfile profile={value} />}
        </Answer>
      </div>
      <Disclosure name="you" title="Be a user: tag a few pictures and get your own recommendations">
        <BeAUser />
      </Disclosure>
      {hasPictures && (
        <Disclosure name="try" title="Try a picture: see what becomes of a photo that nobody has tagged">
          <TryPicture />
        </Disclosure>
      )}
    </Layout>
  );
}
