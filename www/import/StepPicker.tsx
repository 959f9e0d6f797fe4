import type { ComponentChildren } from 'preact';
import { page } from '../state/page.ts';
import { addStep } from './importing.ts';
import { Picker } from './Picker.tsx';
import type { StepKind } from './steps.ts';
import './step-picker.css';

/** The button that takes a table of the reader's own topics or neighbours, with any others beside it. */
export function StepPicker({ kind, children }: { kind: StepKind; children?: ComponentChildren }) {
  return (
    <>
      <div class="row step-picker">
        <Picker label={`Choose a table of ${kind}`} testId="add-step" onChosen={(chosen) => addStep(chosen, kind)} />
        {children}
      </div>
      {page.collection && !page.collection.content && (
        <p class="hint">The table is added to a copy of the {page.collection.name}, which this browser keeps.</p>
      )}
    </>
  );
}
