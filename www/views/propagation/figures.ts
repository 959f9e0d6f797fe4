import type { Figures } from '../../components/Figure.tsx';
import { Flows, Received } from './Flows.tsx';
import { Rocchio } from './Rocchio.tsx';
import { Rounds } from './Rounds.tsx';
import { Sight } from './Sight.tsx';

export const FIGURES: Figures = {
  rounds: {
    title: 'A picture’s nearest',
    Component: Rounds,
    dials: ['neighbours', 'descriptor', 'rocchio', 'feedback_rounds', 'lambda_positive', 'lambda_negative'],
  },
  flows: { title: 'Where its tags go', Component: Flows, dials: ['propagation', 'neighbours', 'threshold'] },
  gets: { title: 'Where it gets tags from', Component: Received, dials: ['propagation', 'neighbours', 'threshold'] },
  descriptors: { title: 'Its nearest by each descriptor', Component: Sight, dials: [] },
  rocchio: {
    title: 'How the query moves (equation 1)',
    Component: Rocchio,
    dials: ['rocchio', 'lambda_positive', 'lambda_negative'],
  },
};
