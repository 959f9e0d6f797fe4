/** Why a model gives a picture its score. With two models, each explains its own. */
import { useState } from 'preact/hooks';
import { Answer } from '../../components/Answer.tsx';
import { Disclosure } from '../../components/Disclosure.tsx';
import { Exhibit } from '../../components/Exhibit.tsx';
import { count, plural } from '../../components/format.ts';
import { Picture } from '../../components/Picture.tsx';
import { useIsBoxed } from '../../components/size.ts';
import type { Why as Reasons } from '../../pkg/model/tfc.js';
import { type Asked, useAnswer } from '../../state/answers.ts';
import { modelNamed, useScene } from '../../state/scene.ts';
import { Paths } from './Paths.tsx';
import { ScoreParts } from './ScoreParts.tsx';
import { SingleVotes } from './SingleVotes.tsx';

const SUFFIXES: Record<string, string> = { one: 'st', two: 'nd', few: 'rd' };
const ordinals = new Intl.PluralRules('en', { type: 'ordinal' });
const ordinal = (rank: number) => count(rank) + (SUFFIXES[ordinals.select(rank)] ?? 'th');

/** Ends a sentence that begins with the model's name. */
function standingOf({ rank, ties, candidates, isCandidate }: Reasons): string {
  if (!isCandidate) return 'leaves it out of this kind of list';
  if (!rank) return 'does not list it, as its score is not above 0';
  return `ranks it ${ordinal(rank)}\u00a0of\u00a0${count(candidates)}${ties > 0 ? `, tied with ${plural(ties, 'other')}` : ''}`;
}

function Account({ why }: { why: Reasons }) {
  const { summary, baseRank, rank, paths, caveat } = why;
  return (
    <>
      <p class="hint">
        {summary}
        {baseRank && baseRank === rank && ' The correction leaves its rank as it was.'}
        {baseRank && baseRank !== rank && ` Without the correction, it would be ${ordinal(baseRank)}.`}
      </p>
      {paths.length > 0 && <Paths paths={paths} />}
      <ScoreParts why={why} />
      {caveat && <p class="hint caveat">{caveat}</p>}
    </>
  );
}

interface Props {
  /** The name of the picture. */
  name: string;
  /** The model that is compared with the chosen one. */
  other: string | undefined;
  onClose: ((event: { currentTarget: HTMLElement }) => void) | undefined;
}

export function Why({ name, other, onClose }: Props) {
  const { query, route } = useScene();
  const isBoxed = useIsBoxed();
  const [showsOther, setShowsOther] = useState(false);
  const question = { query, image: name, hide: route.hide };
  const own = useAnswer('why', { ...question, model: null });
  const compared = useAnswer('why', other ? { ...question, model: other } : undefined);
  const accounts: [string, Asked<Reasons>][] = [[route.model, own]];
  if (other) accounts.push([other, compared]);
  // A box has room for one account at a time, or for the single votes.
  const isShown = (index: number) => !isBoxed || index === Number(showsOther && !!other);
  const hasVotes = modelNamed(route.model)?.explains && isShown(0);
  const hasAccounts = !(isBoxed && hasVotes && route.open.includes('votes'));
  const verdict = (model: string, { value }: Asked<Reasons>) => (
    <>
      <b>{modelNamed(model)?.title}</b> {value && standingOf(value)}
    </>
  );
  return (
    <Exhibit name="why" title="Why this picture?" class="why">
      <header>
        {own.value?.image.path && !isBoxed && <Picture image={own.value.image} />}
        <h2>
          Why {own.value?.image.title ?? 'this picture'}? {!other && <small>{verdict(route.model, own)}</small>}
        </h2>
        {onClose && (
          <button type="button" class="small" onClick={onClose}>
            Close
          </button>
        )}
      </header>
      {other && isBoxed && (
        <div class="verdicts">
          {accounts.map(([model, asked], index) => (
            <button key={index} type="button" aria-pressed={isShown(index)} onClick={() => setShowsOther(index > 0)}>
              {verdict(model, asked)}
            </button>
          ))}
        </div>
      )}
      {hasAccounts && (
        <div class="accounts column">
          {accounts.map(
            ([model, asked], index) =>
              isShown(index) && (
                <div key={index} class="account column" data-model={model}>
                  {other && !isBoxed && <h3>{verdict(model, asked)}</h3>}
                  <Answer to={asked}>{(why) => <Account why={why} />}</Answer>
                </div>
              ),
          )}
        </div>
      )}
      {hasVotes && !own.refusal && (
        <Disclosure
          name="votes"
          title={`The largest single votes${other ? ` in ${modelNamed(route.model)?.title}` : ''}`}
        >
          <SingleVotes name={name} />
        </Disclosure>
      )}
    </Exhibit>
  );
}
