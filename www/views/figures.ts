/** The figures of every view. Those of a view are fetched when they are first asked for. */
import type { Figures } from '../components/Figure.tsx';
import { useLazy } from '../components/lazy.tsx';
import { useScene } from '../state/scene.ts';
import { softStep } from './soft/steps.ts';

type Load = () => Promise<Figures>;

/** Each module exports one value, which is its figures. */
const MODULES = import.meta.glob<Record<string, Figures>>('./*/figures.ts');

const LOADERS = new Map(
  Object.entries(MODULES).map(([path, load]): [string | undefined, Load] => [
    path.split('/')[1],
    async () => Object.assign({}, ...Object.values(await load())),
  ]),
);
const loadNone: Load = async () => ({});

/** Returns `undefined` until they have arrived. */
export function useFigures(view: string): Figures | undefined {
  const panel = softStep(useScene().route.model, view)?.panel;
  const figures = useLazy(LOADERS.get(panel ? 'soft' : view) ?? loadNone);
  return panel && figures ? Object.fromEntries(Object.entries(figures).filter(([name]) => name === panel)) : figures;
}
