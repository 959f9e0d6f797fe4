/** Soft TFC's figure and heading for each step, by the name of the step's view. */
const STEPS: Record<string, { panel: string; heading: string }> = {
  propagation: { panel: 'similar-pictures', heading: 'Soft step 1: similar pictures' },
  topics: { panel: 'similar-tags', heading: 'Soft step 2: related tags' },
  tensor: { panel: 'similar-users', heading: 'Soft step 3: similar users' },
};

/** Returns the step of Soft TFC that replaces this view of the paper's model, if there is one. */
export const softStep = (model: string, view: string) => (model === 'soft' ? STEPS[view] : undefined);
