import { Answer } from '../../components/Answer.tsx';
import { Controls } from '../../components/Controls.tsx';
import { Disclosure } from '../../components/Disclosure.tsx';
import { Formula } from '../../components/Formula.tsx';
import { count, fixed, plural } from '../../components/format.ts';
import { Layout } from '../../components/Layout.tsx';
import { Picture } from '../../components/Picture.tsx';
import { SearchBox } from '../../components/SearchBox.tsx';
import { Term } from '../../components/Term.tsx';
import type { FeedbackView, RoundView, SpreadingSummary } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { SAMPLE_PICTURE } from '../../state/builtIn.ts';
import { SIGHT } from '../../state/describing.ts';
import { useScene } from '../../state/scene.ts';
import { Barcode } from './Barcode.tsx';
import { Flows } from './Flows.tsx';
import { Histogram } from './Histogram.tsx';
import { Rounds } from './Rounds.tsx';
import { Sight } from './Sight.tsx';

function Rocchio({ round }: { round: RoundView }) {
  const values = new Map(useAnswer('values', {}).value?.settings);
  const pull = values.get('lambda_positive') ?? '';
  const push = values.get('lambda_negative') ?? '';
  const positives = round.neighbours.filter((neighbour) => neighbour.positive).length;
  const negatives = round.neighbours.length - positives;
  const sums = (term: string) =>
    String.raw`${pull}\sum_{${positives}\text{ positives}}${term} \;-\; ${push}\sum_{${negatives}\text{ negatives}}${term}`;
  const move =
    values.get('rocchio') === 'literal'
      ? sums('d')
      : String.raw`\frac{${sums('(d-q)')}}{1 + ${pull}\cdot ${positives} + ${push}\cdot ${negatives}}`;
  return (
    <>
      <p class="hint">With the marks of the round on screen, the query q moves toward the positives’ descriptors d:</p>
      <Formula tex={String.raw`q \leftarrow q + ${move}`} />
      <p class="hint">
        {values.get('rocchio') === 'literal'
          ? 'This is the formula as the paper prints it. With no division, q can grow without bound.'
          : 'The paper prints this without the division, which lets q grow without bound. Set Rocchio’s formula to “literal” to see that.'}
      </p>
    </>
  );
}

function PictureBox({ value }: { value: string }) {
  const { update } = useScene();
  const choose = (image: string) => update({ image: image || undefined, round: undefined });
  return <SearchBox label="Picture" among="images" value={value} onChoose={choose} />;
}

function OnePicture({ view, summary }: { view: FeedbackView; summary: SpreadingSummary }) {
  const { route } = useScene();
  const last = view.rounds.length - 1;
  const at = Math.min(last, route.round ?? last);
  const first = view.rounds[0];
  const round = view.rounds[at];
  if (!first || !round) return null;
  const moved = at > 0 ? round.query : undefined;
  return (
    <>
      <div class="subject">
        <Picture image={view.image} />
        <div>
          <PictureBox value={view.image.title} />
          <p class="hint">
            {view.image.class && (
              <>
                Class: <b>{view.image.class}</b>.{' '}
              </>
            )}
            Tagged {view.tags.map(({ name }) => name).join(', ') || 'by nobody'}.
            {view.hasVotedClass && ' It has no class, so it takes one from its nearest.'}
          </p>
        </div>
        {view.descriptor === 'cedd' ? (
          <Histogram own={first.query} moved={moved} />
        ) : (
          <Barcode isOwn={view.descriptor === 'own'} own={first.query} moved={moved} />
        )}
      </div>
      {summary.method !== 'feedback' && (
        <p class="note">The model is not using feedback now. The rounds below show what it would find.</p>
      )}
      <Rounds view={view} at={at} round={round} />
      {view.descriptors.length > 1 && (
        <Disclosure
          name={SIGHT}
          title="What looks alike? Its nearest by colour, beside those that a neural network finds"
        >
          <Sight view={view} />
        </Disclosure>
      )}
      <Flows view={view} />
      <Disclosure name="rocchio" title="How the query moves (equation 1)">
        <Rocchio round={round} />
      </Disclosure>
    </>
  );
}

export default function Propagation() {
  const { collection, route, update } = useScene();
  const spreading = useAnswer('spreading', {});
  const summary = spreading.value;
  const image = route.image ?? (collection?.id === 'sample' ? SAMPLE_PICTURE : '');
  const feedback = useAnswer('feedback', summary?.hasPictures ? { image: image || null } : undefined);
  const remedy = (
    <button type="button" class="link" onClick={() => update({ image: '' })}>
      Choose for me
    </button>
  );
  const aside = (
    <>
      <Controls
        title="Step 1"
        show={['descriptor', 'group:spreading', 'neighbours', ...(summary?.standIns ? ['image_clusters'] : [])]}
        more={['group:feedback']}
      />
      {summary && summary.method !== 'none' && (
        <p class="hint">
          In all, each picture gives its tags to {fixed(summary.meanLinks, 1)} others on average, which adds{' '}
          {plural(summary.copies, 'copy', 'copies')} to {count(summary.originals)} triplets.
        </p>
      )}
    </>
  );
  return (
    <Layout
      isStep
      title="Step 1: spread tags to look-alikes"
      lead={
        <>
          Few people tag any one picture, so each picture lends its tags to others that look like it. Looks can mislead,
          so <Term of="relevance feedback" /> keeps only those of the same <Term of="class" />.
        </>
      }
      aside={aside}
    >
      {spreading.refusal && <Answer to={spreading}>{() => null}</Answer>}
      {summary?.notes.map((note) => (
        <p key={note} class="note">
          {note}
        </p>
      ))}
      {feedback.refusal && <PictureBox value={image} />}
      {summary && (
        <Answer to={feedback} remedy={remedy}>
          {(view) => <OnePicture view={view} summary={summary} />}
        </Answer>
      )}
    </Layout>
  );
}
