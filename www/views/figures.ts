/** The figures of every view. Those of a view are fetched when they are first asked for. */
import type { Figures } from '../components/Figure.tsx';
import { GAUGE } from '../components/Gauge.tsx';
import { useLazy } from '../components/lazy.tsx';
import { type Fragment, read } from '../route/fragment.ts';
import { softStep } from './soft/steps.ts';

const LOADERS = import.meta.glob<Figures>('./*/figures.ts', { import: 'FIGURES' });
const loadNone = async (): Promise<Figures> => ({});
const useFolder = (folder?: string) => useLazy(LOADERS[`./${folder}/figures.ts`] ?? loadNone);

/** The gauge stands beside the dials of these views. */
const GAUGED = ['recommend', 'propagation', 'topics', 'tensor'];

/** The figures that this state's view offers, the main one first. Returns `undefined` until they have arrived. */
export function useFigures(state: Fragment): Figures | undefined {
  const view = read(state, 'view');
  const softName = softStep(read(state, 'model'), view)?.panel;
  const own = useFolder(view === 'class' ? 'recommend' : view);
  const soft = useFolder(softName && 'soft');
  const main = softName && soft?.[softName];
  return own && soft && { ...(main && { [softName]: main }), ...own, ...(GAUGED.includes(view) && { gauge: GAUGE }) };
}

/** The figure that a state names: its panel, or else what it has opened, or else its view's main figure. */
export function figureNamedBy(state: Fragment, figures: Figures): string | undefined {
  const [main] = Object.keys(figures);
  return [
    state.panel,
    state.why !== undefined && 'why',
    state.word !== undefined && 'tag',
    ...read(state, 'open').map((name) => (name === 'sight' ? 'descriptors' : name)),
    main === 'cube' && state.part,
    main,
  ].find((name): name is string => !!name && Object.hasOwn(figures, name));
}
