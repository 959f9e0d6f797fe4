import type { Figures } from '../../components/Figure.tsx';
import { FIGURES as RECOMMEND } from '../recommend/figures.ts';
import { FIGURES as TENSOR } from '../tensor/figures.ts';
import { ToyNumbers } from './ToyNumbers.tsx';
import { ToySheets } from './ToySheets.tsx';
import { WhoTagged } from './WhoTagged.tsx';

const DIALS = ['user_rank', 'propagation'];

/** The toy's view also has these figures of other views. */
const SHARED = Object.entries({ ...RECOMMEND, ...TENSOR }).filter(([name]) =>
  ['list', 'why', 'cube', 'unfoldings'].includes(name),
);

export const FIGURES: Figures = {
  sheets: { title: 'The three steps as sheets', Component: ToySheets, dials: DIALS },
  toy: { title: 'The three steps, with every number', Component: ToyNumbers, dials: DIALS },
  taggings: { title: 'Who tagged what', Component: WhoTagged, dials: [] },
  ...Object.fromEntries(SHARED),
};
