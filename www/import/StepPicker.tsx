import type { ComponentChildren } from 'preact';
import { page } from '../state/page.ts';
import { addStep } from './importing.ts';
import { Picker } from './Picker.tsx';

/** The button that takes a table of the reader's own topics or neighbours, with any others beside it. */
export function StepPicker({ label, children }: { label: string; children?: ComponentChildren }) {
  return (
    <>
      <div class="row">
        <Picker label={label} testId="add-step" onChosen={addStep} />
        {children}
      </div>
      {page.collection && !page.collection.content && (
        <p class="hint">The table is added to a copy of the {page.collection.name}, which this browser keeps.</p>
      )}
    </>
  );
}
