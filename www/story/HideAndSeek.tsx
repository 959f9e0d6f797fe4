/** Hides one tagging after another from the model, and counts how often its list finds them. */
import { useLayoutEffect, useState } from 'preact/hooks';
import { percent } from '../components/format.ts';
import { Thumbnail } from '../components/Picture.tsx';
import type { Earned } from '../pkg/model/tfc.js';
import { type Changes, change, type Fragment } from '../route/fragment.ts';
import { useAnswer } from '../state/answers.ts';
import { useScene } from '../state/scene.ts';
import { Mark } from '../views/toy/SheetDrawing.tsx';
import type { Layout } from '../views/toy/sheetLayout.ts';

/** The length of the list. The example has too few pictures for the usual ten. */
export const TOP = 3;

const TRIALS = [
  ['B', 'fruit', 'lemon.webp'],
  ['C', 'juicy', 'lemon.webp'],
  ['B', 'fruit', 'banana.webp'],
  ['A', 'juicy', 'grapes.webp'],
  ['E', 'night', 'glowing-star.webp'],
  ['D', 'night', 'crescent-moon.webp'],
] as const;

function hiding(index: number): Changes {
  const [user, tag, image] = TRIALS[index % TRIALS.length] ?? TRIALS[0];
  return { user, tag, edits: [{ kind: 'remove', user, tag, image }] };
}

export const withFirstHidden = (state: Fragment): Fragment => change(state, hiding(0));

function useTrial() {
  const { edits, query } = useScene();
  const image = edits.find((edit) => edit.kind === 'remove')?.image ?? '';
  return { ...query, image, index: TRIALS.findIndex(([user, , hidden]) => user === query.user && hidden === image) };
}

export function HiddenMark({ layout }: { layout: Layout }) {
  const { user, image } = useTrial();
  return <Mark key={`${user} ${image}`} kind="hidden" at={[layout.x(image), layout.y(user ?? '')]} scale={1.4} />;
}

export function Verdict() {
  const { user, tag, image, index } = useTrial();
  const { value, stale } = useAnswer('sheets', { user, tag });
  const [found, setFound] = useState<boolean[]>([]);
  const listed: Earned[] = value?.listed.slice(0, TOP) ?? [];
  const isFound = listed.some((one) => one.image.name === image);
  useLayoutEffect(() => {
    if (!stale) setFound((earlier) => Object.assign([...earlier], { [index]: isFound }));
  }, [stale, index]);
  const [hits, trials] = [found.filter(Boolean).length, found.filter((one) => one !== undefined).length];
  const hidden = value?.images.find(({ name }) => name === image);
  return (
    <div class="earnings verdict" role="status" aria-busy={stale}>
      <span>
        {hidden && <Thumbnail image={hidden} />}
        <small>{user}’s hidden picture</small>
      </span>
      <span>
        <span class="picture-row">
          {listed.map((one) => (
            <Thumbnail key={one.image.name} image={one.image} />
          ))}
        </span>
        <small>
          top {TOP}: <b class={isFound ? 'hit' : 'miss'}>{isFound ? '✓ found' : '✕ missed'}</b>
        </small>
      </span>
      <span>
        <b class="tally">{trials > 0 && percent(hits / trials)}</b>
        <small>
          recall, {hits} of {trials}
        </small>
      </span>
    </div>
  );
}

export function HideAnother() {
  const { update } = useScene();
  const { index } = useTrial();
  return (
    <button type="button" class="primary" onClick={() => update(hiding(index + 1))}>
      Hide another
    </button>
  );
}
