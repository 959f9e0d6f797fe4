import type { Figures } from '../../components/Figure.tsx';
import { PictureAffinities, TagAffinities, UserAffinities } from './Affinities.tsx';

export const FIGURES: Figures = {
  'similar-pictures': { title: 'A picture’s neighbours', Component: PictureAffinities, dials: ['image_blur'] },
  'similar-tags': { title: 'A tag’s neighbours', Component: TagAffinities, dials: ['tag_blur'] },
  'similar-users': { title: 'A user’s neighbours', Component: UserAffinities, dials: ['user_blur'] },
};
