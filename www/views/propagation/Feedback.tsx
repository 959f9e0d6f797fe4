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

export interface Linked {
  view: FeedbackView;
  summary: SpreadingSummary;
}

export interface Followed extends Linked {
  /** The index of the round on screen. */
  at: number;
  round: RoundView;
}

export function useFeedback() {
  const { collection, route, parameter } = useScene();
  const spreading = useAnswer('spreading', {});
  const image = route.image ?? (collection?.id === 'sample' ? SAMPLE_PICTURE : '');
  const isOwn = parameter('propagation') === 'own';
  const hasLinks = spreading.value && (isOwn || spreading.value.hasPictures);
  const feedback = useAnswer('feedback', hasLinks ? { image: image || null } : undefined);
  return { spreading, feedback, image, isOwn };
}

export function PictureBox({ value }: { value: string }) {
  const { update } = useScene();
  const choose = (image: string) => update({ image: image || undefined, round: undefined });
  return <SearchBox label="Picture" among="images" value={value} onChoose={choose} />;
}

/** Draws its children once the picture's neighbours are known, or says why there are none. */
export function Links({ children }: { children(linked: Linked): ComponentChildren }) {
  const { update } = useScene();
  const { spreading, feedback, image, isOwn } = useFeedback();
  const summary = spreading.value;
  if (!summary || spreading.refusal) return <Answer to={spreading}>{() => null}</Answer>;
  if (!summary.hasPictures && !isOwn) return <p class="note">{summary.notes.join(' ')}</p>;
  const remedy = (
    <button type="button" class="link" onClick={() => update({ image: '' })}>
      Choose for me
    </button>
  );
  return (
    <>
      {feedback.refusal && <PictureBox value={image} />}
      <Answer to={feedback} remedy={remedy}>
        {(view) => children({ view, summary })}
      </Answer>
    </>
  );
}

/** Draws its children once the picture's rounds of feedback are known, or says why there are none. */
export function Feedback({ children }: { children(followed: Followed): ComponentChildren }) {
  const { route } = useScene();
  return (
    <Links>
      {(linked) => {
        const at = Math.min(linked.view.rounds.length - 1, route.round ?? Number.POSITIVE_INFINITY);
        const round = linked.view.rounds[at];
        return round ? (
          children({ ...linked, at, round })
        ) : (
          <p class="note">Step 1 uses your own neighbours, so it makes no search.</p>
        );
      }}
    </Links>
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
