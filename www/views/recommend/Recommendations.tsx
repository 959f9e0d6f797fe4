import { useIsBoxed } from '../../components/size.ts';
import { useScene } from '../../state/scene.ts';
import { QueryBoxes } from './QueryBoxes.tsx';
import { Ranking, useList } from './Ranking.tsx';
import { Why } from './Why.tsx';

export function ChooseForMe() {
  const { update } = useScene();
  return (
    <button type="button" class="link" onClick={() => update({ user: undefined, tag: undefined })}>
      Choose for me
    </button>
  );
}

interface Props {
  /** A second model, whose list stands beside the chosen model's. */
  other?: string;
  /** Whether a picture is always selected. The default is the first. */
  staysOpen?: boolean;
  /** Whether the caller already reports that the query is refused. */
  isRefused?: boolean;
}

/** The query, its list, and the explanation of the selected picture. In a box, the explanation takes most of the room. */
export function Recommendations({ other, staysOpen, isRefused }: Props) {
  const { route, update } = useScene();
  const list = useList();
  const why = route.why ?? (staysOpen ? '' : undefined);
  const selected = why === '' ? list.value?.items[0]?.image.name : why;
  const isStrip = useIsBoxed() && selected !== undefined;
  const close = ({ currentTarget }: { currentTarget: HTMLElement }) => {
    const card = currentTarget.closest('.recommendations')?.querySelector<HTMLElement>('.card[aria-expanded=true]');
    card?.focus({ preventScroll: true });
    update({ why: undefined });
  };
  return (
    <div class="recommendations column">
      {!isStrip && <QueryBoxes resolved={list} />}
      {!isRefused && (
        <div class={['lists', other && !isStrip && 'compared', isStrip && 'strip'].filter(Boolean).join(' ')}>
          <Ranking selected={selected} isStrip={isStrip} />
          {other && !isStrip && <Ranking model={other} selected={selected} />}
        </div>
      )}
      {!isRefused && selected !== undefined && (
        <Why name={selected} other={other} onClose={staysOpen ? undefined : close} />
      )}
    </div>
  );
}
