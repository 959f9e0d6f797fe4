import { Term } from '../../components/Term.tsx';
import { COLOURS } from './colours.ts';

const TEXTURES = ['flat', 'mixed', 'horizontal', 'vertical', 'rising', 'falling'];
const LEFT = 76;
const COLUMN = 14;
const ROW = 21;
const HIGHEST = 7;

/** A descriptor as 6 textures × 24 colours, with ticks where the query has moved to. */
export function Histogram({ own, moved }: { own: number[]; moved: number[] | undefined }) {
  const height = (value: number) => (Math.max(0, Math.min(value, HIGHEST)) / HIGHEST) * (ROW - 3);
  const x = (bin: number) => LEFT + (bin % COLOURS.length) * COLUMN;
  const base = (bin: number) => (Math.floor(bin / COLOURS.length) + 1) * ROW;
  const bins = own.map((value, bin) => ({ value, bin, colour: COLOURS[bin % COLOURS.length] ?? [] }));
  const named = (bin: number) => `${TEXTURES[Math.floor(bin / COLOURS.length)]} ${COLOURS[bin % COLOURS.length]?.[0]}`;
  const filled = bins.filter(({ value }) => value > 0);
  return (
    <figure class="histogram">
      <svg
        viewBox={`0 0 ${LEFT + COLOURS.length * COLUMN} ${TEXTURES.length * ROW + 12}`}
        role="img"
        aria-label={`Descriptor: ${filled.map(({ bin, value }) => `${named(bin)} ${value}`).join(', ')}`}
      >
        {TEXTURES.map((texture, row) => (
          <g key={texture}>
            <text x={LEFT - 6} y={(row + 1) * ROW - 3} text-anchor="end">
              {texture}
            </text>
            <line x1={LEFT} x2={LEFT + COLOURS.length * COLUMN} y1={(row + 1) * ROW} y2={(row + 1) * ROW} />
          </g>
        ))}
        {COLOURS.map(([name, fill], column) => (
          <rect key={name} x={x(column) + 1} y={TEXTURES.length * ROW + 5} width={COLUMN - 2} height={5} fill={fill}>
            <title>{name}</title>
          </rect>
        ))}
        {filled.map(({ value, bin, colour }) => (
          <rect
            key={bin}
            x={x(bin) + 1}
            y={base(bin) - height(value)}
            width={COLUMN - 2}
            height={height(value)}
            fill={colour[1]}
          >
            <title>{`${named(bin)}: ${value}`}</title>
          </rect>
        ))}
        {moved && (
          <path
            d={moved
              .map((value, bin) => (value > 0.25 ? `M${x(bin)} ${base(bin) - height(value)}h${COLUMN}` : ''))
              .join('')}
          />
        )}
      </svg>
      <figcaption class="when-roomy">
        The model sees only these <Term of="CEDD">colours and textures</Term>.{moved && ' Ticks mark the query.'}
      </figcaption>
    </figure>
  );
}
