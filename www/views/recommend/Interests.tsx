import { Answer } from '../../components/Answer.tsx';
import { Exhibit } from '../../components/Exhibit.tsx';
import { percent, plural } from '../../components/format.ts';
import { Picture } from '../../components/Picture.tsx';
import { Scroller } from '../../components/Scroller.tsx';
import { useIsBoxed } from '../../components/size.ts';
import { Bar } from '../../components/Topic.tsx';
import type { ShownInterest } from '../../pkg/model/tfc.js';
import { useList } from './Ranking.tsx';

/** An interest with a smaller share of the list is not expanded. */
const LEAST_SHARE = 0.05;

function Branches({ interests }: { interests: ShownInterest[] }) {
  const shown = interests.map((one) => (one.share < LEAST_SHARE ? { ...one, narrower: [] } : one));
  return (
    <ul>
      {shown.map(({ tags, images, size, share, narrower }) => (
        <li key={images[0]?.name}>
          <div class="interest">
            <span>
              {tags.join(', ')} <small>{plural(size, 'picture')}</small>
            </span>
            <span class="members">
              {narrower.length === 0 && images.map((image) => <Picture key={image.name} image={image} />)}
            </span>
            <Bar share={share} />
            <small>{percent(share)}</small>
          </div>
          {narrower.length > 0 && <Branches interests={narrower} />}
        </li>
      ))}
    </ul>
  );
}

/** The user's tree of interests, if the model has one. With `model`, it is the compared model's. */
export function Interests({ model }: { model?: string }) {
  const list = useList(model);
  const isBoxed = useIsBoxed();
  if (!list.value?.interests.length)
    return isBoxed && list.value ? <p class="note">{list.value.title} does not learn a tree of interests.</p> : null;
  return (
    <Answer to={list}>
      {({ interests, user, tag }) => (
        <Exhibit name={model ? 'compared-interests' : 'interests'} title="The user’s interests" class="interest-tree">
          <h2>The interests of {user}</h2>
          <p class="hint">
            The model groups the user’s pictures by their tags and looks. A bar is a group’s share of the list, which
            grows with its size{tag && ` and with how well “${tag}” describes it`}.
          </p>
          <Scroller label="The tree of interests">
            <Branches interests={interests} />
          </Scroller>
        </Exhibit>
      )}
    </Answer>
  );
}
