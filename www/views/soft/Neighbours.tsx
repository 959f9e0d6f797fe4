/** One row of an affinity: the subject itself, which counts fully, and its neighbours, which count in part. */
import type { ComponentChildren } from 'preact';
import { figure, count as formatCount } from '../../components/format.ts';
import { useIsBoxed } from '../../components/size.ts';

export interface Neighbour {
  name: string;
  affinity: number;
  /** Its picture or its name. */
  label: ComponentChildren;
}

/** The number of neighbours that fill the grid, beside the subject. */
export const useNeighbourCount = (): number => (useIsBoxed() ? 7 : 11);

const rounded = (value: number) => figure(Number(value.toPrecision(2)));

interface Props {
  step: 1 | 2 | 3;
  /** The subject comes first. */
  members: Neighbour[];
  /** The number of neighbours, including those that are not shown. */
  count: number;
  /** The affinity of everything that is not a neighbour. */
  floor: number;
  noun: string;
}

export function Neighbours({ step, members, count, floor, noun }: Props) {
  // A high dial can make a neighbour count for more than the subject.
  const largest = Math.max(...members.map(({ affinity }) => affinity));
  const radius = (affinity: number) => 48 * Math.sqrt(affinity / largest);
  const unshown = count + 1 - members.length;
  return (
    <>
      <ol class="affinities fills" style={{ '--colour': `var(--step-${step})` }}>
        {members.map(({ name, affinity, label }, index) => (
          <li key={name} data-affinity={affinity} class={index === 0 ? 'itself' : undefined}>
            <span class="member">{label}</span>
            <svg viewBox="-50 -50 100 100" aria-hidden="true">
              <circle class="whole" r={radius(1)} />
              <circle r={radius(affinity)} />
            </svg>
            <span>{index === 0 ? 'itself: 1' : rounded(affinity)}</span>
          </li>
        ))}
      </ol>
      <p class="hint">
        {count === 0 && 'It has no neighbours. '}
        {unshown > 0 && `${formatCount(unshown)} more count for less. `}
        Any other {noun} counts {floor > 0 ? rounded(floor) : 'nothing'}.
      </p>
    </>
  );
}
