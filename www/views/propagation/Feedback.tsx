/** What step 1's figures share: the picture that they follow, and the round on screen. */
import type { ComponentChildren } from 'preact';
import { Answer } from '../../components/Answer.tsx';
import { Picture } from '../../components/Picture.tsx';
import { SearchBox } from '../../components/SearchBox.tsx';
import { useIsBoxed } from '../../components/size.ts';
import type { FeedbackView, RoundView, SpreadingSummary } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { SAMPLE_PICTURE } from '../../state/builtIn.ts';
import { useScene } from '../../state/scene.ts';

export interface Followed {
  view: FeedbackView;
  summary: SpreadingSummary;
  /** The index of the round on screen. */
  at: number;
  round: RoundView;
}

export function useFeedback() {
  const { collection, route } = useScene();
  const spreading = useAnswer('spreading', {});
  const image = route.image ?? (collection?.id === 'sample' ? SAMPLE_PICTURE : '');
  const feedback = useAnswer('feedback', spreading.value?.hasPictures ? { image: image || null } : undefined);
  return { spreading, feedback, image };
}

export function PictureBox({ value }: { value: string }) {
  const { update } = useScene();
  const choose = (image: string) => update({ image: image || undefined, round: undefined });
  return <SearchBox label="Picture" among="images" value={value} onChoose={choose} />;
}

/** Draws its children once the picture's rounds are known, or says why there are none. */
export function Feedback({ children }: { children(followed: Followed): ComponentChildren }) {
  const { route, update } = useScene();
  const { spreading, feedback, image } = useFeedback();
  const summary = spreading.value;
  if (!summary) return <Answer to={spreading}>{() => null}</Answer>;
  if (!summary.hasPictures) return <p class="note">{summary.notes.join(' ')}</p>;
  const remedy = (
    <button type="button" class="link" onClick={() => update({ image: '' })}>
      Choose for me
    </button>
  );
  return (
    <>
      {feedback.refusal && <PictureBox value={image} />}
      <Answer to={feedback} remedy={remedy}>
        {(view) => {
          const at = Math.min(view.rounds.length - 1, route.round ?? Number.POSITIVE_INFINITY);
          const round = view.rounds[at];
          return round && children({ view, summary, at, round });
        }}
      </Answer>
    </>
  );
}

/** A heading. In a box it shows the picture that it is about, which the workbench shows above. */
export function About({ view, children }: { view: FeedbackView; children: ComponentChildren }) {
  return (
    <h2 class="about-picture">
      {useIsBoxed() && <Picture image={view.image} />}
      {children}
    </h2>
  );
}

export function Mark({ positive }: { positive: boolean }) {
  return (
    <span
      class={positive ? 'mark positive' : 'mark negative'}
      role="img"
      aria-label={positive ? 'positive' : 'negative'}
    >
      {positive ? '✓' : '✕'}
    </span>
  );
}
