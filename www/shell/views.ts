import type { FunctionComponent } from 'preact';
import { lazy } from '../components/lazy.tsx';
import type { Route } from '../route/keys.ts';
import Recommend from '../views/recommend/Recommend.tsx';

/** By the fragment's `view`. Only the first is in the first download. */
export const VIEWS: Record<Route['view'], FunctionComponent> = {
  recommend: Recommend,
  data: lazy(() => import('../views/data/Data.tsx')),
  propagation: lazy(() => import('../views/propagation/Propagation.tsx')),
  topics: lazy(() => import('../views/topics/Topics.tsx')),
  tensor: lazy(() => import('../views/tensor/Tensor.tsx')),
  toy: lazy(() => import('../views/toy/Toy.tsx')),
  class: lazy(() => import('../views/class/Student.tsx')),
  lab: lazy(() => import('../views/lab/Lab.tsx')),
};
