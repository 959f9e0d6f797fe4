import { fixed, percent, plural } from '../../components/format.ts';
import { PictureRow } from '../../components/Picture.tsx';
import { Term } from '../../components/Term.tsx';
import { Topic } from '../../components/Topic.tsx';
import type { OtherClusters as Clusters } from '../../pkg/model/tfc.js';
import { Clustered } from './Clustered.tsx';

const MOST_SHOWN = 30;

function List({ clusters, noun }: { clusters: Clusters['clusters']; noun: string }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling box must take focus to scroll by keyboard
    <ol class="other-clusters" tabIndex={0}>
      {clusters.slice(0, MOST_SHOWN).map(({ size, silhouette, names, pictures, topics }, index) => (
        <li key={index}>
          <small>
            {plural(size, noun)} · silhouette {fixed(silhouette)}
          </small>
          {pictures.length > 0 ? <PictureRow images={pictures} /> : <span>{names.join(', ')}</span>}
          <span class="chips">
            {topics.map((topic) => (
              <Topic key={topic.number} topic={topic} />
            ))}
          </span>
        </li>
      ))}
      {clusters.length > MOST_SHOWN && <li>and {plural(clusters.length - MOST_SHOWN, 'smaller cluster')}</li>}
    </ol>
  );
}

/** Tripartite clustering's other two results, each cluster with its central members and favourite topics. */
export function OtherClusters() {
  return (
    <Clustered>
      {({ view: { users, images, purity } }) =>
        users && images ? (
          <div class="halves">
            <section class="column">
              <h3>Users: mean silhouette {fixed(users.silhouette, 3)}</h3>
              <List clusters={users.clusters} noun="user" />
            </section>
            <section class="column">
              <h3>
                Images: mean silhouette {fixed(images.silhouette, 3)}
                {purity !== null && (
                  <>
                    , <Term of="purity" /> {percent(purity)}
                  </>
                )}
              </h3>
              <List clusters={images.clusters} noun="image" />
            </section>
          </div>
        ) : (
          <p class="note">Only tripartite clustering also groups users and images.</p>
        )
      }
    </Clustered>
  );
}
