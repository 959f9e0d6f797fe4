/** What the story's screens are made of: states of the real model on the made-up example, and its one diagram. */
import type { ComponentChildren } from 'preact';
import type { Fragment } from '../../route/fragment.ts';
import { SheetFigure, type SheetFigureProps } from '../../views/toy/SheetFigure.tsx';
import type { Screen } from '../Screens.tsx';

export interface StoryScreen extends Screen {
  /** Its value of the key `story`. */
  id: string;
  /** The name of the chapter that it begins. */
  chapter?: string;
  state: Fragment;
  figure: ComponentChildren;
  control?: ComponentChildren;
}

/** Each state switches on one more step. A rank of 100% leaves a side of the tensor as it is. */
export const DATA = {
  data: 'example',
  user: 'A',
  tag: 'fruit',
  propagation: 'none',
  clustering: 'none',
  neighbours: '1',
  topics: '3',
  user_rank: '6',
  topic_rank: '100%',
  image_rank: '100%',
};
export const STEP_1 = { ...DATA, propagation: 'feedback' };
export const STEP_2 = { ...STEP_1, clustering: 'kmeans' };
export const STEP_3 = { ...STEP_2, user_rank: '2' };

const PICTURES = [
  'strawberry',
  'cherries',
  'grapes',
  'blueberries',
  'lemon',
  'banana',
  'crescent-moon',
  'glowing-star',
  'rocket',
  'small-airplane',
];
const ORDER = ['fruit', 'night', 'flying', 'juicy', 'sky', 'fast', ...PICTURES.map((name) => `${name}.webp`)];

export const sheets = (props: SheetFigureProps) => <SheetFigure order={ORDER} {...props} />;
export const nothing = () => null;
