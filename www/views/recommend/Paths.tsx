/** The strongest paths from the query to a picture, as a graph with a row for each path. */
import { fixed, percent } from '../../components/format.ts';
import type { ShownPath, ShownSource } from '../../pkg/model/tfc.js';
import { labelOf, Source } from './Source.tsx';

/** Horizontal positions, in per cent. Between `bend` and `share`, a path runs along its own row. */
const X = { start: 11, bend: 25, inner: [[], [47], [36, 58]], share: 76, end: 92 };

/** A node that is alone in the middle of its row has the room of two. */
const widthAt = (x: number) => (x === X.end ? 16 : x === X.inner[1]?.[0] ? 42 : 21.5);

const shareText = (share: number) =>
  share < 0.001 ? '<0.1%' : share < 0.01 ? `${fixed(100 * share, 1)}%` : percent(share);

export function Paths({ paths }: { paths: ShownPath[] }) {
  const byStart = ['user', 'tag'].map((kind) => paths.filter(({ nodes }) => nodes[0]?.kind === kind));
  const rows = byStart.flat();
  const yOf = (path: ShownPath) => (100 * (rows.indexOf(path) + 0.5)) / rows.length;
  const middleOf = (own: ShownPath[]) => own.reduce((sum, path) => sum + yOf(path), 0) / own.length;
  const at = (x: number, y: number) => ({ left: `${x}%`, top: `${y}%` });
  const node = (source: ShownSource | undefined, x = 0, y = 50) =>
    source && (
      <span key={`${x} ${y}`} class="node" style={{ ...at(x, y), maxWidth: `${widthAt(x)}%` }}>
        <Source source={source} />
      </span>
    );
  const line = (path: ShownPath, startY: number) => (
    <polyline
      key={yOf(path)}
      points={`${X.start},${startY} ${X.bend},${yOf(path)} ${X.share},${yOf(path)} ${X.end},50`}
      stroke-width={1 + 10 * path.share}
      vector-effect="non-scaling-stroke"
    />
  );
  const inWords = rows.map(({ nodes, share }) => `${nodes.map(labelOf).join(' to ')}: ${shareText(share)}`);
  return (
    <figure class="paths" aria-description={inWords.join('; ')}>
      <figcaption class="hint">The strongest paths, and their shares of the arriving weight:</figcaption>
      <div style={{ '--rows': rows.length }}>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          {byStart.flatMap((own) => own.map((path) => line(path, middleOf(own))))}
        </svg>
        {byStart.flatMap((own) => [
          node(own[0]?.nodes[0], X.start, middleOf(own)),
          ...own.flatMap((path) => [
            ...path.nodes.slice(1, -1).map((one, index, inner) => node(one, X.inner[inner.length]?.[index], yOf(path))),
            <small key={yOf(path)} class="node" style={at(X.share, yOf(path))}>
              {shareText(path.share)}
            </small>,
          ]),
        ])}
        {node(rows[0]?.nodes.at(-1), X.end)}
      </div>
    </figure>
  );
}
