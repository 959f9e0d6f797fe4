/** Paints the tag map. Thousands of dots are quick on a canvas and slow as elements. */
import { topicColour } from '../../components/format.ts';
import type { Dot, TagMap, TopicsView } from '../../pkg/model/tfc.js';
import type { Selection } from './selection.ts';

export interface Scene {
  view: TopicsView;
  places: TagMap;
  selection: Selection;
  iteration: number;
  hovered: number | undefined;
  width: number;
  height: number;
}

const MARGIN = 18;
const LINE = 15;

const position = ({ width, height }: Scene, dot: Dot): [number, number] => [
  MARGIN + dot.x * (width - 2 * MARGIN),
  MARGIN + dot.y * (height - 2 * MARGIN),
];

export function dotNear(scene: Scene, x: number, y: number): Dot | undefined {
  let [nearest, least]: [Dot | undefined, number] = [undefined, 14];
  for (const dot of scene.places.dots) {
    const [dotX, dotY] = position(scene, dot);
    const distance = Math.hypot(dotX - x, dotY - y);
    if (distance < least) [nearest, least] = [dot, distance];
  }
  return nearest;
}

function drawDots(pen: CanvasRenderingContext2D, scene: Scene, ink: string): void {
  const { view, places, selection, iteration } = scene;
  const topics = view.history[iteration] ?? [];
  const earlier = view.history[iteration - 1];
  const isPlaying = iteration < view.history.length - 1;
  const most = places.dots[0]?.uses ?? 1;
  const scale = places.dots.length < 200 ? 2 : 1;
  const paths = new Map<number, Path2D>();
  const rings = new Path2D();
  const circle = (path: Path2D, x: number, y: number, radius: number) => {
    path.moveTo(x + radius, y);
    path.arc(x, y, radius, 0, 2 * Math.PI);
  };
  for (const dot of places.dots) {
    const topic = topics[dot.tag] ?? 0;
    const path = paths.get(topic) ?? new Path2D();
    paths.set(topic, path);
    const radius = scale * (1.6 + 4 * Math.sqrt(dot.uses / most));
    circle(path, ...position(scene, dot), radius);
    const hasMoved = isPlaying && earlier !== undefined && earlier[dot.tag] !== topic;
    if (hasMoved || dot.tag === selection.tag || dot.tag === scene.hovered)
      circle(rings, ...position(scene, dot), radius + (hasMoved ? 1 : 3));
  }
  for (const [topic, path] of paths) {
    pen.globalAlpha = selection.topic === undefined || selection.topic === topic ? 0.85 : 0.13;
    pen.fillStyle = topicColour(topic);
    pen.fill(path);
  }
  pen.globalAlpha = 1;
  pen.strokeStyle = ink;
  pen.lineWidth = 1.2;
  pen.stroke(rings);
}

/** Labels in order of importance. One that would cover another moves a little, or is left out. */
function drawLabels(pen: CanvasRenderingContext2D, scene: Scene, style: CSSStyleDeclaration): void {
  const { view, places, selection } = scene;
  const taken: [number, number, number][] = [];
  pen.textBaseline = 'middle';
  pen.lineJoin = 'round';
  pen.lineWidth = 3.5;
  pen.strokeStyle = style.backgroundColor;
  pen.fillStyle = style.color;
  const label = (dot: Dot | undefined, text: string, weight: number): boolean => {
    if (!dot) return false;
    pen.font = `${weight} 12.5px ${style.fontFamily}`;
    const [x, y] = position(scene, dot);
    const width = pen.measureText(text).width;
    const left = Math.max(2, Math.min(x - width / 2, scene.width - width - 2));
    const isFree = (top: number) =>
      top > 8 &&
      top < scene.height - 8 &&
      taken.every((box) => left > box[1] + 4 || left + width + 4 < box[0] || Math.abs(top - box[2]) >= LINE);
    const top = [y - 11, y + 12, y - 11 - LINE, y + 12 + LINE].find(isFree);
    if (top === undefined) return false;
    taken.push([left, left + width, top]);
    pen.strokeText(text, left, top);
    pen.fillText(text, left, top);
    return true;
  };

  const named = new Set([scene.hovered, selection.tag]);
  for (const dot of places.dots.filter(({ tag }) => named.has(tag))) label(dot, view.tags[dot.tag] ?? '', 700);
  const topics = view.history[scene.iteration] ?? [];
  const isFew = places.dots.length <= 30;
  if (selection.topic !== undefined || isFew) {
    const members = places.dots.filter(({ tag }) => (isFew || topics[tag] === selection.topic) && !named.has(tag));
    for (const dot of members.slice(0, 30))
      label(dot, `${isFew ? `${topics[dot.tag]} ` : ''}${view.tags[dot.tag]}`, 400);
    return;
  }
  for (const { topic } of view.cards.slice(0, 100)) {
    const anchor = places.dots[places.anchors[topic.number - 1] ?? -1];
    if (!label(anchor, `${topic.number} ${topic.label.split(', ')[0]}`, 600)) label(anchor, String(topic.number), 600);
  }
}

export function drawMap(canvas: HTMLCanvasElement, scene: Scene): void {
  canvas.width = scene.width * devicePixelRatio;
  canvas.height = scene.height * devicePixelRatio;
  const pen = canvas.getContext('2d');
  if (!pen) return;
  pen.scale(devicePixelRatio, devicePixelRatio);
  const style = getComputedStyle(canvas);
  drawDots(pen, scene, style.color);
  drawLabels(pen, scene, style);
}
