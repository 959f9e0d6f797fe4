import type { Figures } from '../../components/Figure.tsx';
import { ResultsFigure } from './ResultsFigure.tsx';

export const FIGURES: Figures = {
  results: { title: 'The results', Component: ResultsFigure, dials: [] },
};
