import { download } from '../../components/download.ts';
import { Link } from '../../components/Link.tsx';
import { askOnce } from '../../engine/ask.ts';
import { StepPicker } from '../../import/StepPicker.tsx';
import { attempt } from '../../state/activity.ts';
import { useScene } from '../../state/scene.ts';

/** Replaces step 2 with a table. The topics on screen can be saved as a table to start from. */
export function OwnTopics({ hasTopics }: { hasTopics: boolean }) {
  const { collection, subject, parameter } = useScene();
  const save = () =>
    attempt(async () => {
      const answer = collection && (await askOnce(collection.bytes, subject, 'topicsTable', {}));
      if (!answer?.value) throw new Error(answer?.refusal);
      download(new Blob([answer.value.text], { type: 'text/csv' }), 'topics.csv');
    });
  return (
    <>
      <p>
        A table with the columns <code>tag</code> and <code>topic</code> can replace this step. Its silhouettes, weights
        and recall are then computed as for any other clustering. A tag that it lacks joins the nearest topic.
      </p>
      <StepPicker kind="topics">
        {hasTopics && (
          <button type="button" onClick={save}>
            Save these topics as CSV
          </button>
        )}
      </StepPicker>
      {hasTopics && parameter('clustering') === 'own' && (
        <Link to={{ view: 'lab', experiment: 'ab', pin: 'clustering=kmeans' }}>
          Test them against k-means in the lab
        </Link>
      )}
    </>
  );
}
