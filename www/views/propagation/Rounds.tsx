import { useState } from 'preact/hooks';
import { Exhibit } from '../../components/Exhibit.tsx';
import { fixed } from '../../components/format.ts';
import { Enlarge, Picture, Thumbnail } from '../../components/Picture.tsx';
import { Stepper } from '../../components/Stepper.tsx';
import { useIsBoxed } from '../../components/size.ts';
import type { Edit, FeedbackView, Neighbour } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { makeEdits, takeBackEdits } from '../../state/editing.ts';
import { useScene } from '../../state/scene.ts';
import { Barcode } from './Barcode.tsx';
import { Feedback, type Followed, Mark, PictureBox } from './Feedback.tsx';
import { Histogram } from './Histogram.tsx';
import { Equation } from './Rocchio.tsx';

const MOST_TAGS = 4;

export function Subject({ view }: { view: FeedbackView }) {
  const tags = view.tags.map(({ name }) => name);
  return (
    <div class="subject">
      <Picture image={view.image} />
      <div class="when-roomy">
        <PictureBox value={view.image.title} />
        <p class="hint">
          {view.image.class && (
            <>
              Class: <b>{view.image.class}</b>.{' '}
            </>
          )}
          {tags.length === 0 ? 'Nobody has tagged it.' : `Tags: ${tags.slice(0, MOST_TAGS).join(', ')}`}
          {tags.length > MOST_TAGS && '…'}
          {view.hasVotedClass && ' It has no class, so it takes one from its nearest pictures.'}
        </p>
      </div>
    </div>
  );
}

/** A mark moves the query, which can take the marked picture out of the list. Such marks are shown here. */
function AbsentMarks({ view, round }: Followed) {
  const scene = useScene();
  const isMark = (edit: Edit) => edit.kind === 'mark' && edit.image === view.image.name;
  const marks = new Map(
    scene.edits.flatMap((edit) => (edit.kind === 'mark' && isMark(edit) ? [[edit.neighbour, edit.positive]] : [])),
  );
  for (const { image } of round.neighbours) marks.delete(image.name);
  const gallery = useAnswer('gallery', marks.size > 0 ? {} : undefined).value;
  if (!gallery) return null;
  const card = ([name, positive]: [string, boolean]) => {
    const index = gallery.names.indexOf(name);
    const image = { name, title: gallery.titles[index] ?? name, path: gallery.paths[index] ?? null };
    const isItsMark = (edit: Edit) => edit.kind === 'mark' && isMark(edit) && edit.neighbour === name;
    return (
      <button
        key={name}
        type="button"
        class="bare"
        aria-label={`Remove your mark from ${image.title}`}
        onClick={() => takeBackEdits(scene, (edits) => edits.filter(isItsMark))}
      >
        <Thumbnail image={image} />
        <Mark positive={positive} />
      </button>
    );
  };
  return <p class="hint absent-marks">You also marked these, which this round does not find: {[...marks].map(card)}</p>;
}

function Neighbours(followed: Followed) {
  const { view, summary, at, round } = followed;
  const scene = useScene();
  const isBoxed = useIsBoxed();
  const [pointedName, setPointed] = useState<string>();
  const pointed = round.neighbours.find(({ image }) => image.name === pointedName);
  const image = view.image.name;
  const overrule = (neighbour: Neighbour) =>
    makeEdits(scene, [{ kind: 'mark', image, neighbour: neighbour.image.name, positive: !neighbour.positive }], {
      image,
    });
  const positives = round.neighbours.filter((neighbour) => neighbour.positive).length;
  const card = (neighbour: Neighbour) => (
    <li key={neighbour.image.name}>
      <button
        type="button"
        class={neighbour.positive ? 'card' : 'card rejected'}
        aria-description={`Similarity ${fixed(neighbour.similarity)}`}
        onClick={() => overrule(neighbour)}
        onPointerEnter={() => setPointed(neighbour.image.name)}
        onPointerLeave={() => setPointed(undefined)}
        onFocus={() => setPointed(neighbour.image.name)}
        onBlur={() => setPointed(undefined)}
      >
        <Thumbnail image={neighbour.image} />
        <Mark positive={neighbour.positive} />
        {(neighbour.overruled || neighbour.entered) && <small>{neighbour.overruled ? 'yours' : 'new'}</small>}
      </button>
      {!isBoxed && <Enlarge image={neighbour.image} />}
    </li>
  );
  return (
    <div class="nearest">
      <Stepper
        label="Feedback round"
        at={at}
        last={view.rounds.length - 1}
        text={`${at === 0 ? 'Before feedback' : `After move ${at}`}: ${positives} of ${round.neighbours.length} positive`}
        onStep={(step, how) => scene.update({ round: step }, how)}
      />
      <ol class="neighbours fills" aria-label="Its nearest pictures">
        {round.neighbours.map(card)}
      </ol>
      <p class="hint">
        {pointed
          ? `“${pointed.image.title}” has similarity ${fixed(pointed.similarity)}.`
          : '✓ is its class, ✕ another. Select one to overrule it.'}
        {summary.method !== 'feedback' && ' Feedback is off, so this only shows what it would find.'}
      </p>
      <AbsentMarks {...followed} />
    </div>
  );
}

/** A picture, its descriptor, and the lists that feedback retrieves for it, one round at a time. */
export function Rounds() {
  const { route } = useScene();
  // The workbench shows the equation further down.
  const hasEquation = useIsBoxed() && route.open.includes('rocchio');
  const descriptor = ({ view, at, round }: Followed) => {
    const [own, moved] = [view.rounds[0]?.query ?? [], at > 0 ? round.query : undefined];
    if (view.descriptor === 'cedd') return <Histogram own={own} moved={moved} />;
    return <Barcode isOwn={view.descriptor === 'own'} own={own} moved={moved} />;
  };
  return (
    <Exhibit name="rounds" title="A picture’s nearest">
      <Feedback>
        {(followed) => (
          <div class="rounds">
            <Subject view={followed.view} />
            {hasEquation ? <Equation round={followed.round} /> : descriptor(followed)}
            <Neighbours {...followed} />
          </div>
        )}
      </Feedback>
    </Exhibit>
  );
}
