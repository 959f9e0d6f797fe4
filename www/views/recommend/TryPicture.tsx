/** What would become of a new photograph: its tags, where they come from, and who would be shown it. */

import { useLayoutEffect, useRef } from 'preact/hooks';
import { Answer } from '../../components/Answer.tsx';
import { count, figure, fixed, plural } from '../../components/format.ts';
import { Picture, PictureRow } from '../../components/Picture.tsx';
import { keepInSight } from '../../components/reveal.ts';
import { useIsBoxed } from '../../components/size.ts';
import { Bar } from '../../components/Topic.tsx';
import type { TriedPicture } from '../../pkg/model/tfc.js';
import { messageOf } from '../../state/activity.ts';
import { useAnswer } from '../../state/answers.ts';
import { isFromRelease } from '../../state/release.ts';
import { useScene } from '../../state/scene.ts';
import { embedTried, tried, triedFailure, tryPicture } from './tried.ts';
import './try.css';

/** A box has room for this many tags. */
const BOXED_TAGS = 4;

function Borrowed({ sources, sourceCount, tags }: TriedPicture) {
  const isBoxed = useIsBoxed();
  if (sources.length === 0)
    return <p class="note">With these settings step 1 copies no tags to it. Turn propagation on to see some.</p>;
  const most = tags[0]?.value ?? 1;
  return (
    <>
      <section>
        <h3>It looks like {plural(sourceCount, 'tagged picture')}</h3>
        {isBoxed ? (
          <PictureRow images={sources.map(({ image }) => image)} />
        ) : (
          <ul class="lenders">
            {sources.map(({ image, similarity, tags }) => (
              <li key={image.name}>
                <Picture image={image} />
                <span>
                  {tags.join(', ')}
                  <small>similarity {fixed(similarity)}</small>
                </span>
              </li>
            ))}
          </ul>
        )}
        {!isBoxed && sourceCount > sources.length && <p class="hint">and {count(sourceCount - sources.length)} more</p>}
      </section>
      <section>
        <h3>Step 1 gives it their tags, with these weights</h3>
        <ul class="borrowed" data-testid="borrowed">
          {tags.slice(0, isBoxed ? BOXED_TAGS : undefined).map(({ name, value }) => (
            <li key={name}>
              <span>{name}</span>
              <Bar share={value / most} />
              <small>{figure(value)}</small>
            </li>
          ))}
        </ul>
      </section>
    </>
  );
}

function Audience({ title, bestRanks, queried, shownTo, notes }: TriedPicture) {
  const { route } = useScene();
  const isBoxed = useIsBoxed();
  if (notes.length > 0 && shownTo === 0)
    return <p class="note">{notes.join(' ')} Choose another model to see who would be shown it.</p>;
  return (
    <section>
      <h3>
        It reaches the top {route.top} for {count(shownTo)} of {plural(queried, 'user')}
      </h3>
      {!isBoxed && bestRanks.length > 0 && (
        <table data-testid="audience">
          <thead>
            <tr>
              <th scope="col">User</th>
              <th scope="col">asks for</th>
              <th scope="col">Its position</th>
            </tr>
          </thead>
          <tbody>
            {bestRanks.map(({ user, tag, rank }) => (
              <tr key={user} class={rank > route.top ? 'hint' : undefined}>
                <th scope="row">{user}</th>
                <td>{tag ?? 'anything'}</td>
                <td>{count(rank)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {!isBoxed && (
        <p class="hint">
          The lists are from {title}. Each user asks for the tag that the picture got from them, or otherwise for its
          leading tag. {notes.join(' ')}
        </p>
      )}
    </section>
  );
}

export default function TryPicture() {
  const { isHidden, parameter, route, update } = useScene();
  const input = useRef<HTMLInputElement>(null);
  const values = useAnswer('values', {});
  const usual = values.value?.autoDescriptor;
  const seenBy = (parameter('descriptor') ?? 'auto') === 'auto' ? usual : parameter('descriptor');
  const picture = tried.value;
  const descriptor = seenBy === 'cedd' || seenBy === 'mobilenet' ? picture?.[seenBy] : undefined;
  const fate = useAnswer('tryPicture', descriptor && { descriptor, top: route.top });
  useLayoutEffect(
    () => () => {
      triedFailure.value = undefined;
    },
    [],
  );
  const isAwaited = picture !== undefined && seenBy === 'mobilenet' && !descriptor;
  useLayoutEffect(() => void (isAwaited && embedTried(picture)), [isAwaited, picture]);
  const isBoxed = useIsBoxed();
  const outcome = picture?.url ?? triedFailure.value;
  useLayoutEffect(() => (outcome && !isBoxed ? keepInSight(['.try-picture']) : undefined), [outcome]);

  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    const file = currentTarget.files?.[0];
    currentTarget.value = '';
    if (file) void tryPicture(file);
  };
  return (
    <div class="try-picture">
      <div class="row">
        {picture && <img class="picture" src={picture.url} alt={picture.name} />}
        <button type="button" class={picture ? undefined : 'primary'} onClick={() => input.current?.click()}>
          {picture ? 'Choose another' : 'Choose a picture'}
        </button>
        <input ref={input} type="file" accept="image/*,.heic" hidden data-testid="try-picture" onChange={take} />
        {!isHidden('descriptor') && seenBy && (
          <label class="stacked">
            Seen by
            <select
              value={seenBy}
              onChange={({ currentTarget: { value } }) =>
                update({ parameters: { descriptor: value === usual ? undefined : value } })
              }
            >
              <option value="cedd">CEDD: colours and edges</option>
              <option value="mobilenet">MobileNet: a neural network</option>
              {usual === 'own' && <option value="own">your own features</option>}
            </select>
          </label>
        )}
      </div>
      {!picture && (
        <p class="hint">
          Choose a photo, or drop one on the page, to see which tags it would get and who would be shown it. It stays on
          this machine, and is not added to the collection.
        </p>
      )}
      {triedFailure.value !== undefined && !isFromRelease(triedFailure.value) && (
        <p class="note" role="alert">
          {messageOf(triedFailure.value)}{' '}
          {isAwaited && (
            <button type="button" onClick={() => embedTried(picture)}>
              Try again
            </button>
          )}
        </p>
      )}
      {seenBy === 'own' && (
        <p class="note">The page cannot compute your own features for a new picture. Choose CEDD or MobileNet.</p>
      )}
      <Answer to={fate}>
        {(value) => (
          <div class="fate">
            <Borrowed {...value} />
            <Audience {...value} />
          </div>
        )}
      </Answer>
    </div>
  );
}
