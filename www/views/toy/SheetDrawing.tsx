/** A small tensor as a stack of sheets. The marks keep their identity from side to side, so they move there. */
import type { ComponentChildren } from 'preact';
import { fixed } from '../../components/format.ts';
import type { Sheets, ShownTriplet } from '../../pkg/model/tfc.js';
import { pictureUrl } from '../../state/pictures.ts';
import { useScene } from '../../state/scene.ts';
import { ABOVE, CELL, type Layout, LEFT, RIGHT, type Side } from './sheetLayout.ts';

const RADIUS = 10.5;
/** Smaller weights are drawn as nothing. */
const NEGLIGIBLE = 0.02;
/** The room below the pictures, for the arcs between look-alikes. */
const BELOW = 30;

const moved = ([x, y]: [number, number], scale = 1) => ({ transform: `translate(${x}px, ${y}px) scale(${scale})` });

interface MarkProps {
  kind: 'given' | 'copy' | 'filled' | 'hidden' | 'pattern' | 'negative';
  at: [number, number];
  scale?: number;
  /** Where it comes from when it appears. */
  from?: number;
}

export function Mark({ kind, at, scale, from = 0 }: MarkProps) {
  return (
    <g class="moves" style={moved(at, scale)}>
      <g class={`sheet-mark ${kind}`} style={{ '--from': `${from}px` }}>
        {kind === 'filled' || kind === 'pattern' || kind === 'negative' ? (
          <rect x={-RADIUS} y={-RADIUS} width={2 * RADIUS} height={2 * RADIUS} rx={3} />
        ) : (
          <circle r={kind === 'copy' ? RADIUS - 2 : RADIUS} />
        )}
      </g>
    </g>
  );
}

function Person({ name, at }: { name: string; at: [number, number] }) {
  return (
    <g class="sheet-person" transform={`translate(${at})`}>
      <circle cx={-15} cy={-5} r={3.6} />
      <path d="M-22 7a7 7 0 0 1 14 0z" />
      <text x={-4}>{name}</text>
    </g>
  );
}

function Grid({ layout: { width, height, rows, images } }: { layout: Layout }) {
  const lines = [
    ...rows.slice(1).map(({ top }) => `M0 ${top}H${width}`),
    ...images.slice(1).map((_, index) => `M${(index + 1) * CELL} 0V${height}`),
  ];
  return <path class="sheet-grid" d={lines.join('')} />;
}

/** The kept patterns, as rows above the people. */
function Patterns({ sheets, layout }: { sheets: Sheets; layout: Layout }) {
  const height = Math.min(CELL - 2, (ABOVE - 12) / sheets.patterns.length);
  const largest = Math.max(...sheets.patterns.flat().map(Math.abs));
  const top = -10 - height * sheets.patterns.length;
  const isLabelled = height > 15;
  return (
    <g class="sheet-patterns">
      {!isLabelled && (
        <text x={-8} y={top / 2 - 5} class="row-label">
          {sheets.patterns.length} patterns
        </text>
      )}
      {sheets.patterns.map((pattern, index) => (
        <g key={index} class="moves" style={moved([0, top + height * index])}>
          <rect width={layout.width} height={height - 2} rx={4} />
          {isLabelled && (
            <text x={-8} y={height / 2 - 1} class="row-label">
              pattern {index + 1}
            </text>
          )}
          {sheets.images.map(({ name }, column) => {
            const value = pattern[column] ?? 0;
            const scale = (Math.sqrt(Math.abs(value) / largest) * height) / (CELL - 6);
            return (
              <Mark
                key={name}
                kind={value < 0 ? 'negative' : 'pattern'}
                at={[layout.x(name), height / 2 - 1]}
                scale={Math.abs(value) < NEGLIGIBLE ? 0 : scale}
              />
            );
          })}
        </g>
      ))}
    </g>
  );
}

/** Outlines each topic's rows, and gives each tag's silhouette. */
function Topics({ sheets, layout }: { sheets: Sheets; layout: Layout }) {
  const left = layout.width + 8;
  return (
    <g class="sheet-topics">
      {layout.topics.map(({ names, top, height }) => (
        <rect
          key={names.join()}
          class="band"
          x={-LEFT + 4}
          y={top + 1.5}
          width={layout.width + LEFT - 2}
          height={height - 3}
          rx={8}
        />
      ))}
      <text x={left} y={-12} class="axis-label start">
        silhouette
      </text>
      {sheets.tags.map(({ name, silhouette }) => (
        <g key={name} class="moves" style={moved([left, layout.y(name)])}>
          <rect class="silhouette" y={5} width={Math.max(1, (RIGHT - 14) * (silhouette ?? 0))} height={6} rx={2} />
          <text y={-4} class="value">
            {fixed(silhouette ?? 0)}
          </text>
        </g>
      ))}
    </g>
  );
}

interface Props {
  sheets: Sheets;
  layout: Layout;
  side: Side;
  /** The tag or the person whose row is highlighted. */
  highlighted?: string;
  label: string;
  /** It is drawn on the front sheet. */
  children?: ComponentChildren;
}

export function SheetDrawing({ sheets, layout, side, highlighted, label, children }: Props) {
  const { collection } = useScene();
  const { width, height, rows, people, isByPerson } = layout;
  const isStack = side === 'sheet' || side === 'stack' || side === 'person';
  const largest = Math.max(...sheets.before.flat());
  const weightAt = (weights: number[][], user: string, image: string) =>
    weights[sheets.users.indexOf(user)]?.[sheets.images.findIndex(({ name }) => name === image)] ?? 0;
  const scaleOf = (weight: number) => (weight < NEGLIGIBLE ? 0 : Math.min(1.15, Math.sqrt(weight / largest)));

  const mark = (triplet: ShownTriplet) => {
    const { user, tag, image, source } = triplet;
    const scale = isByPerson ? scaleOf(weightAt(sheets.after, user, image.name)) : side === 'stack' ? 0.7 : 1;
    const isCovered =
      side === 'tags' &&
      source &&
      sheets.triplets.some((other) => !other.source && other.tag === tag && other.image.name === image.name);
    const from = source ? layout.x(source.name) - layout.x(image.name) : 0;
    return (
      <Mark
        key={`${tag} ${image.name}`}
        kind={source ? 'copy' : 'given'}
        at={layout.at(triplet)}
        scale={isCovered ? 0 : scale}
        from={from}
      />
    );
  };
  const filled = (user: string) =>
    sheets.images
      .filter(({ name }) => weightAt(sheets.before, user, name) === 0)
      .map(({ name }) => (
        <Mark
          key={name}
          kind="filled"
          at={[layout.x(name), layout.y(user)]}
          scale={scaleOf(weightAt(sheets.after, user, name))}
        />
      ));
  const band = rows.find(({ names }) => names.includes(highlighted ?? ''));

  return (
    <svg
      class="sheets"
      data-side={side}
      viewBox={`${-LEFT} ${-ABOVE} ${LEFT + width + RIGHT} ${ABOVE + height + CELL + BELOW}`}
      role="img"
      aria-label={label}
    >
      {!isStack && <rect class="sheet-face" width={width} height={height} rx={5} />}
      {!isStack && band && <rect class="sheet-highlight" y={band.top} width={width} height={band.height} />}
      {!isStack && <Grid layout={layout} />}
      {side === 'tags' && <Topics sheets={sheets} layout={layout} />}
      {people.toReversed().map((user) => {
        const isFront = user === people[0];
        return (
          <g key={user} class={isFront ? 'moves sheet front' : 'moves sheet'} style={moved(layout.offset(user))}>
            {isStack && <rect class="sheet-face" width={width} height={height} rx={5} />}
            {isStack && isFront && band && (
              <rect class="sheet-highlight" y={band.top} width={width} height={band.height} />
            )}
            {isStack && isFront && <Grid layout={layout} />}
            {isStack && isFront && <Person name={user} at={[-16, -7]} />}
            {side === 'stack' && !isFront && (
              <text class="sheet-name" x={-13} y={-7}>
                {user}
              </text>
            )}
            <g>{sheets.triplets.filter((triplet) => triplet.user === user).map(mark)}</g>
            {isByPerson && <g>{filled(user)}</g>}
          </g>
        );
      })}
      {isByPerson
        ? rows.map(({ names: [name = ''] }) => <Person key={name} name={name} at={[-20, layout.y(name)]} />)
        : rows.flatMap(({ names, top, height }) =>
            names.map((name, index) => (
              <text
                key={name}
                class={names.length > 1 ? 'moves row-label merged' : 'moves row-label'}
                style={moved([-10, top + height / 2 + 17 * (index - (names.length - 1) / 2)])}
              >
                {index > 0 && '+ '}
                {name}
              </text>
            )),
          )}
      {side === 'patterns' && <Patterns sheets={sheets} layout={layout} />}
      {layout.images.map(({ name, title, path }) => (
        <image
          key={name}
          href={path ? pictureUrl(collection, path) : undefined}
          x={layout.x(name) - CELL / 2 + 1}
          y={height + 3}
          width={CELL - 2}
          height={CELL - 2}
        >
          <title>{title}</title>
        </image>
      ))}
      {children}
    </svg>
  );
}

/** An arc below two pictures that look alike. */
export function Arc({
  layout,
  from,
  to,
  isRefused,
}: {
  layout: Layout;
  from: string;
  to: string;
  isRefused?: boolean;
}) {
  const [start, end, top] = [layout.x(from), layout.x(to), layout.height + CELL + 3];
  return (
    <g class={isRefused ? 'sheet-arc refused' : 'sheet-arc'}>
      <path d={`M${start} ${top}C${start} ${top + 17} ${end} ${top + 17} ${end} ${top + 2}m-4.5 5l4.5 -6l4.5 6`} />
      {isRefused && (
        <text x={(start + end) / 2} y={top + 14}>
          ✕
        </text>
      )}
    </g>
  );
}
