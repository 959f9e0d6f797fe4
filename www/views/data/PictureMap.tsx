/** Every image as a dot, and as many of them as there is room for as pictures. */

import { group, median } from 'd3';
import { useMemo } from 'preact/hooks';
import { labeller } from '../../components/labels.ts';
import { type Frame, ZoomMap } from '../../components/ZoomMap.tsx';
import type { Gallery } from '../../pkg/model/tfc.js';
import { useScene } from '../../state/scene.ts';
import { bitmapOf } from './bitmaps.ts';
import { classColour } from './ClassKey.tsx';

interface Props {
  gallery: Gallery;
  positions: number[];
  /** Those that the filter lets through, the most important first. */
  images: number[];
  height: number;
}

const MOST_LABELS = 300;
/** More would cover each other, and slow each frame. Zooming in brings the rest. */
const MOST_DOTS = 5000;

export function PictureMap({ gallery, positions, images, height }: Props) {
  const { collection, update } = useScene();
  const { names, titles, paths, classOf } = gallery;
  const pointOf = (frame: Frame, image: number): [number, number] => [
    frame.x(positions[2 * image] as number),
    frame.y(positions[2 * image + 1] as number),
  ];
  const placed = useMemo(() => images.filter((image) => (positions[2 * image] ?? -1) >= 0), [images, positions]);
  const focus = useMemo((): [number, number] | undefined => {
    const middle = (axis: number) => median(placed, (image) => positions[2 * image + axis]) ?? 0.5;
    return placed.length < names.length ? [middle(0), middle(1)] : undefined;
  }, [placed, names]);
  const sizeOf = ({ scale }: Frame) => Math.min(80, (placed.length < 100 ? 44 : 30) * scale ** 0.4);

  // The choice is made for steps of zoom, and for all the map, so that it holds still under a pan.
  const choices = useMemo(() => new Map<string, number[]>(), [placed]);
  const chosenAt = (frame: Frame): number[] => {
    const step = 2 ** (Math.floor(3 * Math.log2(frame.scale)) / 3);
    const key = `${step} ${frame.width} ${frame.height}`;
    const reach = 0.85 * sizeOf({ ...frame, scale: step });
    const cells = new Map<number, [number, number]>();
    const isFree = (image: number) => {
      const x = ((positions[2 * image] as number) * frame.width * step) / reach;
      const y = ((positions[2 * image + 1] as number) * frame.height * step) / reach;
      const cell = Math.floor(x) * 8192 + Math.floor(y);
      for (const offset of [0, -1, 1, -8192, 8192, -8193, -8191, 8191, 8193]) {
        const other = cells.get(cell + offset);
        if (other && Math.abs(other[0] - x) < 1 && Math.abs(other[1] - y) < 1) return false;
      }
      cells.set(cell, [x, y]);
      return true;
    };
    if (!choices.has(key)) choices.set(key, placed.filter(isFree));
    return choices.get(key) as number[];
  };
  const inSight = (frame: Frame) =>
    chosenAt(frame).filter((image) => {
      const [x, y] = pointOf(frame, image);
      return x > -40 && y > -40 && x < frame.width + 40 && y < frame.height + 40;
    });
  const pointedAt = (frame: Frame, shown = inSight(frame)): number | undefined => {
    const [pointerX, pointerY] = frame.pointer ?? [];
    if (pointerX === undefined || pointerY === undefined) return undefined;
    const isWithin = (reach: number) => (image: number) => {
      const [x, y] = pointOf(frame, image);
      return Math.abs(x - pointerX) < reach && Math.abs(y - pointerY) < reach;
    };
    return shown.filter((image) => paths[image]).find(isWithin(sizeOf(frame) / 2)) ?? placed.find(isWithin(6));
  };

  const draw = (pen: CanvasRenderingContext2D, frame: Frame) => {
    const side = names.length > 5000 && frame.scale < 4 ? 2 : 5;
    const dots = (some: number[], among: number) => {
      const stride = Math.ceil(among / (MOST_DOTS * frame.scale ** 2));
      for (let place = 0; place < some.length; place += stride) {
        const image = some[place] as number;
        const [x, y] = pointOf(frame, image);
        if (x > 0 && y > 0 && x < frame.width && y < frame.height) pen.fillRect(x - side / 2, y - side / 2, side, side);
      }
    };
    Object.assign(pen, { fillStyle: frame.style.color, globalAlpha: 0.1 });
    if (images.length < names.length) dots([...names.keys()], names.length);
    pen.globalAlpha = 0.7;
    for (const [number, members] of byClass) {
      pen.fillStyle = classColour(gallery, number);
      dots(members, placed.length);
    }
    pen.globalAlpha = 1;
    const picture = (image: number, size: number) => {
      const bitmap = paths[image] && bitmapOf(collection, paths[image], frame.again);
      if (!bitmap) return;
      const [[x, y], scale] = [pointOf(frame, image), size / Math.max(bitmap.width, bitmap.height)];
      const [width, height] = [bitmap.width * scale, bitmap.height * scale];
      pen.drawImage(bitmap, x - width / 2, y - height / 2, width, height);
    };
    const shown = inSight(frame);
    for (const image of shown) picture(image, sizeOf(frame));
    const pointed = pointedAt(frame, shown);
    const label = labeller(pen, frame);
    if (pointed !== undefined) {
      const [x, y] = pointOf(frame, pointed);
      picture(pointed, 84);
      label(x, Math.max(0, y - (paths[pointed] ? 40 : 0)), titles[pointed] as string, 700);
    }
    for (const image of shown.filter((one) => !paths[one] && one !== pointed).slice(0, MOST_LABELS))
      label(...pointOf(frame, image), titles[image] as string, 400);
    return pointed !== undefined;
  };
  const byClass = useMemo(() => group(placed, (image) => classOf[image] ?? undefined), [placed]);
  const pick = (frame: Frame) => {
    const name = names[pointedAt(frame) ?? -1];
    if (name !== undefined) update({ picture: name });
  };
  return (
    <ZoomMap
      name="zoom"
      label="A map of the collection. The grid beside it lists the same items, starting with the most tagged."
      height={height}
      focus={focus}
      draw={draw}
      onPick={pick}
    />
  );
}
