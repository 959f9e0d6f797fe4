import { useState } from 'preact/hooks';
import { Answer } from '../../components/Answer.tsx';
import { Exhibit } from '../../components/Exhibit.tsx';
import { SearchBox } from '../../components/SearchBox.tsx';
import { useWidth } from '../../components/size.ts';
import { useAnswer } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';
import { SliceTable } from './SliceTable.tsx';

/** Below this width, the table has only the first two topics and their pictures, and no numbers. */
const NARROW = 600;

/** Part of one user's slice of the tensor, before and after step 3. */
export function UserSlice() {
  const { query, route, update } = useScene();
  const slice = useAnswer('slice', query);
  const [host, width] = useWidth<HTMLDivElement>();
  const [hasNumbers, setHasNumbers] = useState(false);
  const isNarrow = width < NARROW;
  return (
    <Exhibit name="slice" title="One user’s slice">
      <p class="explains">
        At a low user rank, empty cells <span class="filled">fill in</span> with what similar users tagged. Those
        pictures can then be recommended.
      </p>
      <div ref={host} class="figure-options">
        <SearchBox
          label="User"
          among="users"
          value={(!slice.stale && slice.value?.slice.user) || (route.user ?? slice.value?.slice.user ?? '')}
          onChoose={(user) => update({ user: user || undefined, tag: undefined })}
        />
        {!isNarrow && (
          <label>
            <input type="checkbox" checked={hasNumbers} onChange={() => setHasNumbers(!hasNumbers)} /> Show numbers
          </label>
        )}
      </div>
      <Answer to={slice}>
        {({ slice, topics, images }) => (
          <SliceTable
            slice={slice}
            topics={isNarrow ? topics.slice(0, 2) : topics}
            images={isNarrow ? images.slice(0, 10) : images}
            hasNumbers={hasNumbers && !isNarrow}
          />
        )}
      </Answer>
    </Exhibit>
  );
}
