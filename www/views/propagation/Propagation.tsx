import { Controls } from '../../components/Controls.tsx';
import { Disclosure } from '../../components/Disclosure.tsx';
import { count, fixed, plural } from '../../components/format.ts';
import { Layout } from '../../components/Layout.tsx';
import { SIGHT } from '../../state/describing.ts';
import { useScene } from '../../state/scene.ts';
import { Links, useFeedback } from './Feedback.tsx';
import { Flows, Received, receivedTitle } from './Flows.tsx';
import { OwnNeighbours } from './OwnNeighbours.tsx';
import { Rocchio } from './Rocchio.tsx';
import { Rounds, Subject } from './Rounds.tsx';
import { Sight } from './Sight.tsx';

export default function Propagation() {
  const { spreading, feedback, isOwn } = useFeedback();
  const { isHidden } = useScene();
  const [summary, view] = [spreading.refusal ? undefined : spreading.value, feedback.value];
  return (
    <Layout
      isStep
      title="Step 1: spread tags to look-alikes"
      lead={
        isOwn
          ? 'Each image lends its tags to its neighbours in your own table.'
          : summary?.hasPictures !== false && 'Each picture lends its tags to the nearest pictures of its own class.'
      }
      aside={
        <Controls
          title="Step 1"
          show={isOwn ? ['propagation', 'propagation_strength'] : ['descriptor', 'neighbours', 'threshold']}
          more={['group:spreading', 'group:feedback', ...(summary?.standIns ? ['image_clusters'] : [])]}
        />
      }
    >
      {(summary?.hasPictures || isOwn) &&
        summary?.notes.map((note) => (
          <p key={note} class="note">
            {note}
          </p>
        ))}
      {isOwn ? <Links>{({ view }) => <Subject view={view} />}</Links> : <Rounds />}
      {summary && view && (
        <>
          <Flows />
          {summary.method !== 'none' && (
            <p class="hint">
              On average, each picture gives its tags to {fixed(summary.meanLinks, 1)} others, which adds{' '}
              {plural(summary.copies, 'copy', 'copies')} to {count(summary.originals)} triplets.
            </p>
          )}
          {!isOwn && view.triplets > 0 && view.getsCount > 0 && (
            <Disclosure name="gets" title={receivedTitle(view)}>
              <Received />
            </Disclosure>
          )}
          {!isOwn && view.descriptors.length > 1 && (
            <Disclosure
              name={SIGHT}
              title="What looks alike? Its nearest by colour, beside those that a neural network finds"
            >
              <Sight />
            </Disclosure>
          )}
          {!isOwn && (
            <Disclosure name="rocchio" title="How the query moves (equation 1)">
              <Rocchio />
            </Disclosure>
          )}
        </>
      )}
      {isOwn && spreading.refusal ? (
        <OwnNeighbours />
      ) : (
        summary &&
        !isHidden('propagation') && (
          <Disclosure name="own-neighbours" title="Use neighbours of your own">
            <OwnNeighbours />
          </Disclosure>
        )
      )}
    </Layout>
  );
}
