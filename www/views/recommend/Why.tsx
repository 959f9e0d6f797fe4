/** One score, split exactly into the triplets behind it. */
import type { ComponentChildren } from 'preact';
import { Answer } from '../../components/Answer.tsx';
import { Disclosure } from '../../components/Disclosure.tsx';
import { Exhibit } from '../../components/Exhibit.tsx';
import { figure } from '../../components/format.ts';
import { Picture, PictureRow } from '../../components/Picture.tsx';
import { useIsBoxed } from '../../components/size.ts';
import type { Explanation, List, ShownImage, Voters } from '../../pkg/model/tfc.js';
import { type Asked, useAnswer } from '../../state/answers.ts';
import { modelNamed, useScene } from '../../state/scene.ts';
import { SingleVotes } from './SingleVotes.tsx';

const titleOf = (voters: Voters, user: string): string =>
  ({
    own: `${user}’s own tags, on any picture`,
    'copied-here': `${user}’s tags, copied here from look-alikes`,
    'copied-elsewhere': `${user}’s tags, copied to other pictures`,
    others: 'Tags by similar users',
    'own-here': `${user}’s tags on this picture`,
    'own-nearby': `${user}’s tags on similar pictures`,
    'others-here': 'Other users’ tags on this picture',
    'others-nearby': 'Other users’ tags on similar pictures',
  })[voters];

interface Term {
  title: string;
  kind: string;
  value: number;
  pictures: ShownImage[];
}

/** A group that had weight before step 3 becomes two terms: that weight, and what step 3 does to it. */
function termsOf({ user, groups }: Explanation): Term[] {
  const terms = groups.flatMap(({ voters, value, before, pictures }): Term[] => {
    const term = { title: titleOf(voters, user), kind: voters, value: before || value, pictures };
    const change = value - before;
    if (Math.abs(change) <= 1e-9 * before || before === 0) return [term];
    const title = change < 0 ? 'Step 3 gives part of that to similar cells' : 'Step 3 strengthens that';
    return [term, { title, kind: 'change', value: change, pictures: [] }];
  });
  return terms.filter(({ value }) => value !== 0);
}

/** The bars are laid end to end, so that they can be seen to add up to the score. */
function Terms({ explanation }: { explanation: Explanation }) {
  const { image, score } = explanation;
  const terms = termsOf(explanation);
  const ends = terms.map((_, index) => terms.slice(0, index + 1).reduce((sum, { value }) => sum + value, 0));
  const low = Math.min(0, ...ends);
  const span = Math.max(0, ...ends) - low || 1;
  const bar = (start: number, value: number) => (
    <span class="track">
      <span
        class={value < 0 ? 'takes' : undefined}
        style={{
          marginLeft: `${(100 * (Math.min(start, start + value) - low)) / span}%`,
          width: `${(100 * Math.abs(value)) / span}%`,
        }}
      />
    </span>
  );
  return (
    <ol class="vote-groups">
      {terms.map(({ title, kind, value, pictures }, index) => (
        <li key={`${kind} ${index}`} data-voters={kind}>
          <span>{title}</span>
          <PictureRow images={pictures} />
          {bar(ends[index - 1] ?? 0, value)}
          <span>{value > 0 ? `+${figure(value)}` : figure(value)}</span>
        </li>
      ))}
      <li class="sum">
        <span>The score</span>
        <PictureRow images={[image]} />
        {bar(0, score)}
        <span>{figure(score)}</span>
      </li>
    </ol>
  );
}

function summaryOf({ user, stored, boost }: Explanation, isPublished: boolean): string {
  if (!isPublished) {
    const factor = figure(boost?.factor ?? 1);
    const boosted =
      factor === '1' ? '' : ` A boost multiplies each vote by ${factor}, as the picture is close to ${user}’s own.`;
    return `Taggings vote for it, and those with a closer user, tag and picture count for more.${boosted}`;
  }
  return stored > 0
    ? `It scored ${figure(stored)} before step 3. In that step, similar cells exchange some of their weight.`
    : 'Its cell was empty before step 3, so its whole score comes from similar cells.';
}

interface Props {
  /** The name of the picture. */
  name: string;
  list: Asked<List>;
  onClose: ((event: { currentTarget: HTMLElement }) => void) | undefined;
}

export function Why({ name, list, onClose }: Props) {
  const { isPublished, query, route } = useScene();
  const model = modelNamed(route.model);
  const explanation = useAnswer('explain', model?.explains ? { query, image: name, hide: route.hide } : undefined);
  // A box has room for either the groups or the single votes.
  const hasTerms = !useIsBoxed() || !route.open.includes('votes');
  const panel = (image: ShownImage | undefined, children: ComponentChildren) => (
    <Exhibit name="why" title="Why this picture?" class="why">
      <header>
        <h2>
          Why {image?.title ?? 'this picture'}? {route.compare && <small>{model?.title}</small>}
        </h2>
        {onClose && (
          <button type="button" class="small" onClick={onClose}>
            Close
          </button>
        )}
      </header>
      {children}
    </Exhibit>
  );
  if (!model?.explains) {
    const item = list.value?.items.find(({ image }) => image.name === name);
    return panel(
      item?.image,
      <div class="unexplained">
        {item && <Picture image={item.image} />}
        <p>
          {model?.title} {item ? `gives it a score of ${figure(item.score)}` : 'does not list it'}. Only the paper’s
          models and Soft TFC can split a score into the taggings behind it.
        </p>
      </div>,
    );
  }
  return (
    <Answer to={explanation}>
      {(value) =>
        panel(
          value.image,
          <>
            {hasTerms && <p class="hint">{summaryOf(value, isPublished)}</p>}
            {hasTerms && <Terms explanation={value} />}
            <Disclosure name="votes" title="The largest single votes">
              <SingleVotes explanation={value} />
            </Disclosure>
          </>,
        )
      }
    </Answer>
  );
}
