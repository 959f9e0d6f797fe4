/** The figures of every view. Those of a view are fetched when they are first asked for. */
import type { Figures } from '../components/Figure.tsx';
import { GAUGE } from '../components/Gauge.tsx';
import { useLazy } from '../components/lazy.tsx';
import { useScene } from '../state/scene.ts';
import { softStep } from './soft/steps.ts';

type Load = () => Promise<Figures>;

/** Each module exports one value, which is its figures. */
const MODULES = import.meta.glob<Record<string, Figures>>('./*/figures.ts');

/** The gauge stands beside the dials of these views. */
const GAUGED = ['recommend', 'propagation', 'topics', 'tensor'];

const LOADERS = new Map(
  Object.entries(MODULES).map(([path, load]): [string, Load] => {
    const [, view = ''] = path.split('/');
    const shared = GAUGED.includes(view) ? { gauge: GAUGE } : {};
    return [view, async () => Object.assign({}, ...Object.values(await load()), shared)];
  }),
);
const loadNone: Load = async () => ({});

/** Returns `undefined` until they have arrived. */
export function useFigures(view: string): Figures | undefined {
  const panel = softStep(useScene().route.model, view)?.panel;
  const figures = useLazy(LOADERS.get(panel ? 'soft' : view) ?? loadNone);
  return panel && figures ? Object.fromEntries(Object.entries(figures).filter(([name]) => name === panel)) : figures;
}
