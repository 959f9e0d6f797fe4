/** The toy's tensor as a stack of sheets, seen from the side that shows each step best. */
import { Exhibit } from '../../components/Exhibit.tsx';
import { useScene } from '../../state/scene.ts';
import { SheetFigure, type SheetFigureProps } from './SheetFigure.tsx';

const STEPS: [title: string, sentence: string, props: SheetFigureProps][] = [
  ['Triplets', 'Each user has a sheet, and each dot is one tag on one picture.', { side: 'stack' }],
  ['Step 1', 'Each tag is copied to pictures that look alike.', { side: 'person', hasArcs: true }],
  ['Step 2', 'Tags that are on the same pictures are merged into a topic.', { side: 'tags' }],
  ['Step 3', 'An empty cell can be filled in with what similar users tagged.', { side: 'people' }],
];

export function StepChoice() {
  const { route, update } = useScene();
  return (
    <div class="figure-options step-choice">
      {STEPS.map(([title], step) => (
        <button
          key={title}
          type="button"
          class="chip"
          aria-pressed={step === route.step}
          onClick={() => update({ step })}
        >
          {title}
        </button>
      ))}
    </div>
  );
}

export function ToySheets() {
  const [, sentence, props] = STEPS[useScene().route.step] ?? [];
  return (
    <Exhibit name="sheets" title="The three steps as sheets" class="toy-sheets">
      <StepChoice />
      <p class="explains">{sentence}</p>
      <SheetFigure {...props} />
    </Exhibit>
  );
}
