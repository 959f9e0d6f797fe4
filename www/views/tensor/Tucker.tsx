/** Â as a core and three factors, each drawn to its rank within the outline of its full size. */
import { count } from '../../components/format.ts';
import { rem } from '../../components/size.ts';
import type { ModeView } from '../../pkg/model/tfc.js';

/** The length of each mode at full size. */
const [TALL, DEEP, WIDE] = [90, 40, 110];

function Cuboid({ shares: [tall = 1, deep = 1, wide = 1], kind }: { shares: number[]; kind: string }) {
  const [height, depth, width] = [Math.max(2, TALL * tall), Math.max(1, DEEP * deep), Math.max(2, WIDE * wide)];
  const top = DEEP + TALL - height;
  const faces = `M0 ${top}h${width}v${height}H0zl${depth} ${-depth}h${width}l${-depth} ${depth}zm${width} 0l${depth} ${-depth}v${height}l${-depth} ${depth}z`;
  return <path class={kind} d={faces} />;
}

export function Tucker({ modes }: { modes: ModeView[] }) {
  const shares = modes.map(({ rank, size }) => rank / size);
  const product = (key: 'size' | 'rank') => modes.map((mode) => count(mode[key])).join(' × ');
  const solid = (title: string, size: string, kept: number[]) => (
    <figure>
      <svg
        viewBox={`-1 -1 ${WIDE + DEEP + 2} ${TALL + DEEP + 2}`}
        style={{ width: rem(WIDE + DEEP) }}
        aria-hidden="true"
      >
        <Cuboid shares={[]} kind="full" />
        <Cuboid shares={kept} kind="kept" />
      </svg>
      <figcaption>
        <b>{title}</b>
        {size}
      </figcaption>
    </figure>
  );
  const factor = (title: string, side: number, mode: number) => (
    <>
      <span>×</span>
      <figure>
        <svg viewBox={`-1 -1 ${side + 2} ${side + 2}`} style={{ width: rem(side) }} aria-hidden="true">
          <rect class="full" width={side} height={side} />
          <rect class="kept" width={Math.max(1, side * (shares[mode] ?? 1))} height={side} />
        </svg>
        <figcaption>
          <b>{title}</b>
          {count(modes[mode]?.size ?? 0)} × {count(modes[mode]?.rank ?? 0)}
        </figcaption>
      </figure>
    </>
  );
  return (
    <div class="tucker">
      {solid('the rebuilt tensor', product('size'), [])}
      <span>=</span>
      {solid('the core', product('rank'), shares)}
      {factor('user patterns', TALL, 0)}
      {factor('topic patterns', 1.4 * DEEP, 1)}
      {factor('picture patterns', WIDE, 2)}
    </div>
  );
}
