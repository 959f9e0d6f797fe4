/** Paints the blocks of the tensor, or of its reconstruction, during their move between two arrangements. */
import { easeCubicInOut, interpolateNumber } from 'd3';
import { fixed, topicColour } from '../../components/format.ts';
import type { Cube } from '../../pkg/model/tfc.js';
import type { Arrangement, Cell, Place } from './arrangement.ts';

/** Lighter blocks would be specks that hide the rest. */
const FAINTEST = 0.01;
/** The share of the time in which slices set off, one after another. */
const STAGGER = 0.5;

export const countsOf = ({ users, topics, images }: Cube): Place => [users.length, topics.length, images.length];
export const isWhole = (cube: Cube): boolean => countsOf(cube).every((count, mode) => count === cube.shape[mode]);

function box(pen: CanvasRenderingContext2D, { x, y, width, height, depth }: Cell, colour: string): void {
  const [left, top, right, bottom] = [x - width / 2, y - height / 2, x + width / 2, y + height / 2];
  const face = (shade: string, ...corners: [number, number][]) => {
    pen.beginPath();
    for (const corner of corners) pen.lineTo(...corner);
    for (pen.fillStyle of [colour, shade]) pen.fill();
  };
  pen.fillStyle = colour;
  pen.fillRect(left, top, width, height);
  if (depth < 1) return;
  face('#fff6', [left, top], [left + depth, top - depth], [right + depth, top - depth], [right, top]);
  face('#0004', [right, top], [right + depth, top - depth], [right + depth, bottom - depth], [right, bottom]);
}

export function drawCube(
  pen: CanvasRenderingContext2D,
  cube: Cube,
  from: Arrangement,
  to: Arrangement,
  progress: number,
): void {
  const { color, fontFamily } = getComputedStyle(pen.canvas);
  const { backgroundColor } = getComputedStyle(document.body);
  const counts = countsOf(cube);
  const whole = isWhole(cube);
  const isSmall = whole && counts[0] * counts[1] * counts[2] <= 150;
  const most = cube.blocks.reduce((most, [, weight]) => Math.max(most, weight), 0);
  const sliced = Math.min(from.sliced, to.sliced) as 0 | 1;
  const cellOf = (place: Place): Cell => {
    const delay = (STAGGER * place[sliced]) / counts[sliced];
    const share = easeCubicInOut(Math.max(0, Math.min(1, (progress - delay) / (1 - STAGGER))));
    const [start, end] = [from.cell(place), to.cell(place)];
    const mixed = (key: keyof Cell) => interpolateNumber(start[key], end[key])(share);
    return { x: mixed('x'), y: mixed('y'), width: mixed('width'), height: mixed('height'), depth: mixed('depth') };
  };

  pen.strokeStyle = color;
  pen.fillStyle = color;
  for (const [{ faces }, shown] of [
    [from, 1 - 3 * progress],
    [to, 3 * progress - 2],
  ] as const) {
    for (const [corners, strength] of shown > 0 ? faces : []) {
      const outline = new Path2D(`M${corners.join('L')}z`);
      pen.globalAlpha = 0.5 * strength * shown;
      pen.stroke(outline);
      pen.globalAlpha *= 0.07;
      pen.fill(outline);
    }
  }
  Object.assign(pen, { textAlign: 'center', textBaseline: 'middle', font: `600 12px ${fontFamily}` });
  const byIndex = (blocks: Cube['blocks']) => new Map(blocks.map(([index, weight]) => [index.join(), weight]));
  const [original, weights] = [byIndex(cube.blocks), byIndex(cube.rebuilt ?? cube.blocks)];
  const faintest = (whole ? 0.5 : 1) * FAINTEST * most;
  // From the back, the bottom and the left, so that nearer faces cover farther ones.
  for (let topic = counts[1] - 1; topic >= 0; topic -= 1) {
    const colour = topicColour(cube.topics[topic]?.number ?? 1);
    for (let user = counts[0] - 1; user >= 0; user -= 1) {
      for (let image = 0; image < counts[2]; image += 1) {
        const key = [user, topic, image].join();
        const weight = Math.max(0, weights.get(key) ?? 0);
        const isDrawn = weight > faintest || (whole && weight > 0 && original.has(key));
        if (!isSmall && !isDrawn) continue;
        const isNew = isDrawn && (whole ? !original.has(key) : (original.get(key) ?? 0) <= faintest);
        const { x, y, width, height, depth } = cellOf([user, topic, image]);
        const size = !isDrawn ? 0.12 : isSmall ? 0.72 : Math.cbrt(Math.min(1, weight / most));
        pen.globalAlpha = isDrawn ? 1 : 0.5;
        box(
          pen,
          { x, y, width: Math.max(Math.min(width, 3), size * width), height: size * height, depth: size * depth },
          isNew ? color : colour,
        );
        pen.fillStyle = isNew ? backgroundColor : '#fff';
        if (isSmall && isDrawn && width > 24) pen.fillText(fixed(weight).replace('0.', '.'), x, y);
      }
    }
  }
}
