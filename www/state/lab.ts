/** The experiment that is running, which goes on while other views are visited. */
import { effect, signal } from '@preact/signals';
import type { Inquiry, LabQuestion } from '../pkg/model/tfc.js';
import type { Fragment } from '../route/fragment.ts';
import { page } from './page.ts';

export interface LabRun {
  /** Equal for questions that need the same trials. */
  identity: string;
  question: LabQuestion;
  about: Omit<Inquiry, 'question'>;
  /** The state of the URL that shows it. */
  fragment: Fragment;
  /** Puts it in the notebook, the first time that it is called. */
  onFinished(): void;
}

export const labRun = signal<LabRun | undefined>(undefined);
/** The identity of the experiment that is on screen. */
export const shownRun = signal<string | undefined>(undefined);

effect(() => {
  if (page.collection !== undefined) labRun.value = undefined;
});
