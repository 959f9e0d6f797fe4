import type { Figures } from '../../components/Figure.tsx';
import { RANKS } from './lowRanks.ts';
import { Patterns } from './Patterns.tsx';
import { Ranks } from './Ranks.tsx';
import { TensorCube } from './TensorCube.tsx';
import { Unfoldings } from './Unfoldings.tsx';
import { UserSlice } from './UserSlice.tsx';

export const FIGURES: Figures = {
  cube: { title: 'The tensor', Component: TensorCube, dials: RANKS },
  patterns: { title: 'The leading patterns', Component: Patterns, dials: ['topics', 'propagation'] },
  ranks: { title: 'The ranks', Component: Ranks, dials: [] },
  slice: { title: 'One user’s slice', Component: UserSlice, dials: RANKS },
  unfoldings: { title: 'The unfoldings and the core', Component: Unfoldings, dials: [] },
};
