import type { Figures } from '../../components/Figure.tsx';
import { Collection } from './Collection.tsx';
import { PictureFigure } from './PictureDialog.tsx';
import { Sparsity } from './Sparsity.tsx';

export const FIGURES: Figures = {
  collection: { title: 'The collection', Component: Collection, dials: ['descriptor'] },
  sparsity: { title: 'Nearly every cell is empty', Component: Sparsity, dials: ['neighbours', 'topics', 'threshold'] },
  picture: { title: 'One picture', Component: PictureFigure, dials: ['descriptor'] },
};
