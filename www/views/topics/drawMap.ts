/** Paints the tag map. */
import { topicColour } from '../../components/format.ts';
import { labeller } from '../../components/labels.ts';
import type { Frame } from '../../components/ZoomMap.tsx';
import type { Dot, TagMap, TopicsView } from '../../pkg/model/tfc.js';
import type { Selection } from './selection.ts';

export interface Scene extends Frame {
  view: TopicsView;
  places: TagMap;
  selection: Selection;
  iteration: number;
}

const MOST_LABELS = 250;
/** This many of the largest topics are named until the map is zoomed. */
const FIRST_TOPICS = 9;

const position = (scene: Scene, dot: Dot): [number, number] => [scene.x(dot.x), scene.y(dot.y)];

export function pointedAt(scene: Scene): Dot | undefined {
  let [nearest, least]: [Dot | undefined, number] = [undefined, 14];
  const [x, y] = scene.pointer ?? [Number.NaN, Number.NaN];
  for (const dot of scene.places.dots) {
    const distance = Math.hypot(scene.x(dot.x) - x, scene.y(dot.y) - y);
    if (distance < least) [nearest, least] = [dot, distance];
  }
  return nearest;
}

function drawDots(pen: CanvasRenderingContext2D, scene: Scene, dots: Dot[], hovered?: Dot): void {
  const { view, places, selection, iteration } = scene;
  const topics = view.history[iteration] ?? [];
  const earlier = view.history[iteration - 1];
  const isPlaying = iteration < view.history.length - 1;
  const most = places.dots[0]?.uses ?? 1;
  const scale = places.dots.length < 200 ? 2 : Math.min(2, scene.scale ** 0.3);
  const paths = new Map<number, Path2D>();
  const rings = new Path2D();
  const circle = (path: Path2D, x: number, y: number, radius: number) => {
    path.moveTo(x + radius, y);
    path.arc(x, y, radius, 0, 2 * Math.PI);
  };
  for (const dot of dots) {
    const topic = topics[dot.tag] ?? 0;
    const path = paths.get(topic) ?? new Path2D();
    paths.set(topic, path);
    const radius = scale * (1.6 + 4 * Math.sqrt(dot.uses / most));
    circle(path, ...position(scene, dot), radius);
    const hasMoved = isPlaying && earlier !== undefined && earlier[dot.tag] !== topic;
    if (hasMoved || dot.tag === selection.tag || dot === hovered)
      circle(rings, ...position(scene, dot), radius + (hasMoved ? 1 : 3));
  }
  for (const [topic, path] of paths) {
    pen.globalAlpha = selection.topic === undefined || selection.topic === topic ? 0.85 : 0.13;
    pen.fillStyle = topicColour(topic);
    pen.fill(path);
  }
  pen.globalAlpha = 1;
  pen.strokeStyle = scene.style.color;
  pen.lineWidth = 1.2;
  pen.stroke(rings);
}

/** Topics are named first. Tags follow by their use, and more of them the larger the map is. */
function drawLabels(pen: CanvasRenderingContext2D, scene: Scene, dots: Dot[], hovered?: Dot): void {
  const { view, places, selection, scale } = scene;
  const write = labeller(pen, scene);
  const label = (dot: Dot | undefined, text: string, weight: number) =>
    !!dot && write(...position(scene, dot), text, weight);
  const isNamed = (dot: Dot) => dot === hovered || dot.tag === selection.tag;
  for (const dot of dots.filter(isNamed)) label(dot, view.tags[dot.tag] ?? '', 700);
  const topics = view.history[scene.iteration] ?? [];
  const isFew = places.dots.length <= 30;
  const isOpen = selection.topic !== undefined || isFew;
  for (const { topic } of isOpen ? [] : view.cards.slice(0, Math.min(100, FIRST_TOPICS * scale ** 3))) {
    const anchor = places.dots[places.anchors[topic.number - 1] ?? -1];
    if (!label(anchor, `${topic.number} ${topic.label.split(', ')[0]}`, 600)) label(anchor, String(topic.number), 600);
  }
  const members = dots.filter((dot) => (isFew || !isOpen || topics[dot.tag] === selection.topic) && !isNamed(dot));
  for (const dot of members.slice(0, Math.min(MOST_LABELS, (isOpen ? 30 : 0) + 60 * (scale - 1))))
    label(dot, `${isFew ? `${topics[dot.tag]} ` : ''}${view.tags[dot.tag]}`, isFew ? 500 : 400);
}

/** Returns whether the pointer is on a tag. */
export function drawMap(pen: CanvasRenderingContext2D, scene: Scene): boolean {
  const hovered = pointedAt(scene);
  const dots = scene.places.dots.filter((dot) => {
    const [x, y] = position(scene, dot);
    return x > -10 && y > -10 && x < scene.width + 10 && y < scene.height + 10;
  });
  drawDots(pen, scene, dots, hovered);
  drawLabels(pen, scene, dots, hovered);
  return hovered !== undefined;
}
