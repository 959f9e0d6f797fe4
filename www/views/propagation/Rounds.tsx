import { Exhibit } from '../../components/Exhibit.tsx';
import { fixed } from '../../components/format.ts';
import { Enlarge, Thumbnail } from '../../components/Picture.tsx';
import { Stepper } from '../../components/Stepper.tsx';
import { Term } from '../../components/Term.tsx';
import type { FeedbackView, Neighbour, RoundView } from '../../pkg/model/tfc.js';
import { makeEdits } from '../../state/editing.ts';
import { useScene } from '../../state/scene.ts';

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

/** The lists that feedback retrieves, one round at a time. */
export function Rounds({ view, at, round }: { view: FeedbackView; at: number; round: RoundView }) {
  const scene = useScene();
  const { update } = scene;
  const image = view.image.name;
  const overrule = (neighbour: Neighbour) =>
    makeEdits(scene, [{ kind: 'mark', image, neighbour: neighbour.image.name, positive: !neighbour.positive }], {
      image,
    });
  const positives = round.neighbours.filter((neighbour) => neighbour.positive).length;
  return (
    <Exhibit name="rounds" title="A picture’s nearest">
      <header class="row">
        <h2>Its nearest pictures</h2>
        <Stepper
          label="Feedback round"
          at={at}
          last={view.rounds.length - 1}
          text={`${at === 0 ? 'Before feedback' : `After move ${at}`}: ${positives} of ${round.neighbours.length} positive`}
          onStep={(step, how) => update({ round: step }, how)}
        />
      </header>
      <ol class="neighbours">
        {round.neighbours.map((neighbour) => (
          <li key={neighbour.image.name}>
            <button
              type="button"
              class={neighbour.positive ? 'card' : 'card rejected'}
              onClick={() => overrule(neighbour)}
            >
              <Thumbnail image={neighbour.image} />
              <Mark positive={neighbour.positive} />
              <small>
                {fixed(neighbour.similarity)}
                {neighbour.overruled ? ' yours' : neighbour.entered && ' new'}
              </small>
            </button>
            <Enlarge image={neighbour.image} />
          </li>
        ))}
      </ol>
      <p class="hint">
        ✓ same class, ✕ another; the number is its <Term of="similarity" />. Select a picture to overrule its mark, and
        the model follows.
      </p>
    </Exhibit>
  );
}
