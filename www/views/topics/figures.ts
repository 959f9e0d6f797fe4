import type { Figures } from '../../components/Figure.tsx';
import { CountCurve } from './CountCurve.tsx';
import { OtherClusters } from './OtherClusters.tsx';
import { Silhouettes } from './SilhouettePlot.tsx';
import { TagDetail } from './TagDetail.tsx';
import { TagMap } from './TagMap.tsx';
import { TopicList } from './TopicCards.tsx';
import { TopicTags } from './TopicTags.tsx';

const CLUSTERING = ['topics', 'init', 'clustering'];

export const FIGURES: Figures = {
  'tag-map': { title: 'The map of tags', Component: TagMap, dials: CLUSTERING },
  silhouettes: { title: 'Every tag’s silhouette', Component: Silhouettes, dials: CLUSTERING },
  tag: { title: 'One tag', Component: TagDetail, dials: ['topics', 'weighting', 'clustering'] },
  topics: { title: 'The topics', Component: TopicList, dials: CLUSTERING },
  'topic-tags': { title: 'A topic’s tags', Component: TopicTags, dials: CLUSTERING },
  curve: { title: 'Mean silhouette by the number of topics', Component: CountCurve, dials: CLUSTERING },
  clusters: {
    title: 'The clusters of users and of images',
    Component: OtherClusters,
    dials: ['user_clusters', 'image_clusters', 'clustering'],
  },
};
