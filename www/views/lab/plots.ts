/** The lab's two kinds of chart. The legend is drawn inside the SVG, so that an export has it. */
import { areaY, dot, gridX, gridY, line, type Markish, type PlotOptions, ruleY, text } from '@observablehq/plot';
import type { Chart, Point } from '../../pkg/model/tfc.js';

/** Six colours and seven shapes: no two of 42 series look alike, and none relies on colour. */
const COLOURS = 6;
const SYMBOLS = ['circle', 'square', 'triangle', 'diamond', 'cross', 'star', 'wye'] as const;
const colourOf = (place: number) => `var(--series-${place % COLOURS})`;
const symbolOf = (place: number) => SYMBOLS[place % SYMBOLS.length] ?? 'circle';

const LETTER_WIDTH = 6.6;
const LINE_HEIGHT = 18;
/** More intervals than this would hide the lines. They stay in the table. */
const MOST_BANDS = 5;

const widthOf = (labels: string[]) => Math.max(...labels.map((label) => label.length)) * LETTER_WIDTH;
const describe = ({ series, label, shown }: Point) => `${series}${label === series ? '' : `, ${label}`}: ${shown}`;

/** The scale always takes in 0, so that a small difference looks small. */
export function rangeOf(charts: Chart[]): [number, number] {
  const ends = charts.flatMap(({ points }) => points.flatMap(({ low, high }) => [low, high]));
  const low = Math.min(0, ...ends);
  const high = Math.max(0, ...ends);
  return [low, high > low ? high : 1];
}

function rows({ series, points, measure }: Chart, domain: [number, number], width: number): PlotOptions {
  const marginLeft = Math.min(widthOf(series) + 14, width * 0.45);
  return {
    height: series.length * Math.max(28, 13 * Math.ceil(widthOf(series) / (marginLeft - 14)) + 6) + 48,
    marginLeft,
    marginRight: 44,
    marginTop: 4,
    marginBottom: 44,
    x: { domain, label: measure, labelAnchor: 'center', labelArrow: false, ticks: 4, nice: true },
    y: { domain: series, axis: null, type: 'band' },
    marks: [
      gridX({ ticks: 4 }),
      text(series, { y: (name) => name, frameAnchor: 'left', textAnchor: 'end', dx: -8, lineWidth: marginLeft / 12.5 }),
      ruleY(points, { y: 'series', x1: 'low', x2: 'high', stroke: colourOf(0), strokeWidth: 2 }),
      dot(points, { y: 'series', x: 'mean', fill: colourOf(0), r: 4.5, title: describe }),
      text(points, {
        y: 'series',
        x: 'high',
        text: ({ shown }: Point) => shown.split(' ')[0],
        textAnchor: 'start',
        dx: 8,
      }),
    ],
  };
}

function lines(
  { series, points, layout, along, measure }: Chart,
  domain: [number, number],
  width: number,
): PlotOptions {
  const marginLeft = 52;
  const x = layout === 'curves' ? 'position' : 'label';
  const columnWidth = widthOf(series) + 30;
  const columns = Math.max(1, Math.floor(width / columnWidth));
  const marginBottom = 48 + Math.ceil(series.length / columns) * LINE_HEIGHT;
  const placeOf = ({ series: name }: Point) => series.indexOf(name);
  const colour = (point: Point) => colourOf(placeOf(point));
  const z = 'series';
  const order = layout === 'curves' ? { sort: x } : {};
  const key = (name: string, place: number): Markish[] => {
    const dx = (place % columns) * columnWidth - marginLeft + 8;
    const dy = 54 + Math.floor(place / columns) * LINE_HEIGHT;
    return [
      dot([name], { frameAnchor: 'bottom-left', dx, dy, fill: colourOf(place), symbol: symbolOf(place), r: 4.2 }),
      text([name], { frameAnchor: 'bottom-left', dx: dx + 10, dy, lineAnchor: 'middle' }),
    ];
  };
  const labels = [...new Set(points.map(({ label }) => label))];
  const axis = { label: along, labelAnchor: 'center', labelArrow: false, labelOffset: 36 } as const;
  return {
    height: Math.min(300, Math.max(210, width * 0.5)) + marginBottom,
    marginLeft,
    marginTop: 26,
    marginBottom,
    x: layout === 'curves' ? { ...axis, type: 'linear', inset: 8 } : { ...axis, type: 'point', domain: labels },
    y: {
      domain,
      label: measure,
      labelArrow: false,
      ticks: 5,
      nice: true,
      ...(domain[1] >= 1e4 && { tickFormat: '~s' }),
    },
    color: { type: 'identity' },
    symbol: { type: 'identity' },
    marks: [
      gridY({ ticks: 5 }),
      series.length <= MOST_BANDS
        ? areaY(points, { x, z, y1: 'low', y2: 'high', fill: colour, fillOpacity: 0.12, ...order })
        : null,
      line(points, { x, z, y: 'mean', stroke: colour, strokeWidth: 2, ...order }),
      dot(points, {
        x,
        y: 'mean',
        fill: colour,
        symbol: (point: Point) => symbolOf(placeOf(point)),
        r: 3.8,
        title: describe,
      }),
      series.map(key),
    ],
  };
}

export function plotOf(chart: Chart, range: [number, number], width: number): PlotOptions {
  return (chart.layout === 'rows' ? rows : lines)(chart, range, width);
}
