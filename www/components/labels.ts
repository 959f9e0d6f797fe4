/** Writes labels on a map, most important first. One that would cover another moves a little, or is left out. */
import { BUTTONS, type Frame } from './ZoomMap.tsx';

const LINE = 15;

export function labeller(pen: CanvasRenderingContext2D, { width, height, style }: Frame) {
  const taken: [number, number, number][] = [];
  const { backgroundColor, color, fontFamily } = style;
  Object.assign(pen, { textBaseline: 'middle', lineJoin: 'round', lineWidth: 3.5, globalAlpha: 1 });
  Object.assign(pen, { strokeStyle: backgroundColor, fillStyle: color });
  return (x: number, y: number, text: string, weight: number): boolean => {
    if (x < 0 || x > width || y < 0 || y > height) return false;
    pen.font = `${weight} 12.5px ${fontFamily}`;
    const length = pen.measureText(text).width;
    const right = width - (y < BUTTONS.height + 2 * LINE ? BUTTONS.width : 2);
    const left = Math.max(2, Math.min(x - length / 2, right - length));
    const isFree = (top: number) =>
      top > 8 &&
      top < height - 8 &&
      taken.every((box) => left > box[1] + 4 || left + length + 4 < box[0] || Math.abs(top - box[2]) >= LINE);
    const top = (weight > 400 ? [y - 11, y + 12, y - 11 - LINE, y + 12 + LINE] : [y - 10, y + 11]).find(isFree);
    if (top === undefined) return false;
    taken.push([left, left + length, top]);
    pen.strokeText(text, left, top);
    pen.fillText(text, left, top);
    return true;
  };
}
