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
import { ChooseForMe, Recommendations } from './Recommendations.tsx';
import { UserProfile } from './UserProfile.tsx';

const BeAUser = lazy(() => import('./BeAUser.tsx'));
const TryPicture = lazy(() => import('./TryPicture.tsx'));

export default function Recommend() {
  const { collection, query, route } = useScene();
  const profile = useAnswer('profile', query);
  // The tuned model is there to be seen beside the published one.
  const other = route.compare ?? (route.model === 'tuned' ? 'tfc' : '');
  const hasPictures = (collection?.content?.report.pictures ?? 1) > 0;
  const aside = (
    <>
      <ModelChoice other={other} />
      <Controls
        show={['threshold', 'propagation_strength', 'topics', 'user_rank']}
        models={[route.model, other].filter(Boolean)}
      />
      <Gauge />
    </>
  );
  return (
    <Layout
      title="Which pictures would this user like?"
      lead={
        <>
          The model learns from who gave which tag to which picture.
          {collection?.id === 'sample' && ' The sample’s users are simulated.'}
        </>
      }
      aside={aside}
    >
      <Recommendations other={other} isRefused={!!profile.refusal} />
      <Answer to={profile} remedy={<ChooseForMe />}>
        {(value) => <UserProfile profile={value} />}
      </Answer>
      {!profile.refusal && <Interests />}
      {!profile.refusal && other && other !== route.model && <Interests model={other} />}
      <Disclosure name="you" title="Be a user">
        <BeAUser />
      </Disclosure>
      {hasPictures && (
        <Disclosure name="try" title="Try a picture of your own">
          <TryPicture />
        </Disclosure>
      )}
    </Layout>
  );
}
