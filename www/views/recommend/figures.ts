import { h } from 'preact';
import type { Figures } from '../../components/Figure.tsx';
import { useScene } from '../../state/scene.ts';
import BeAUser from './BeAUser.tsx';
import { Interests } from './Interests.tsx';
import { Recommendations } from './Recommendations.tsx';
import TryPicture from './TryPicture.tsx';

const LIST = [
  'user_rank',
  'topics',
  'propagation_strength',
  'threshold',
  'user_blur',
  'tag_blur',
  'image_blur',
  'fusion_mix',
  'plsa_aspects',
  'folkrank_spread',
];

/** A figure that compares needs a second model, even if the link names none. */
function useOther(): string {
  const { route } = useScene();
  return route.compare || (route.model === 'tuned' ? 'tfc' : 'tuned');
}

const Compared = () => h(Recommendations, { other: useOther() });
const Explained = () => h(Recommendations, { staysOpen: true, other: useScene().route.compare || undefined });
const ComparedInterests = () => h(Interests, { model: useOther() });

export const FIGURES: Figures = {
  list: { title: 'The recommendations', Component: () => h(Recommendations, { staysOpen: false }), dials: LIST },
  compared: { title: 'Two models’ lists', Component: Compared, dials: LIST },
  why: { title: 'Why this picture?', Component: Explained, dials: LIST },
  you: { title: 'Be a user', Component: BeAUser, dials: [] },
  try: { title: 'Try a picture', Component: TryPicture, dials: [] },
  interests: { title: 'The user’s interests', Component: () => h(Interests, { model: undefined }), dials: [] },
  'compared-interests': {
    title: 'The user’s interests in the compared model',
    Component: ComparedInterests,
    dials: [],
  },
};
