/** A canvas of the unit square that zooms and pans. Thousands of marks are quick on it, and slow as elements. */

import { select, type ZoomTransform, zoom, zoomIdentity } from 'd3';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { useScene } from '../state/scene.ts';
import { isDark } from '../state/theme.ts';
import { clearAt, rem, unit, useIsBoxed, useSize } from './size.ts';

export interface Frame {
  width: number;
  height: number;
  /** How many times it is enlarged. */
  scale: number;
  /** From the unit square to pixels. */
  x(place: number): number;
  y(place: number): number;
  /** Where the pointer rests, if it does. */
  pointer: [number, number] | undefined;
  style: CSSStyleDeclaration;
  /** Asks for another drawing, as when a picture has arrived. */
  again(): void;
}

interface Props {
  /** The fragment's name for its scale and centre. */
  name: 'zoom' | 'tag_zoom';
  label: string;
  /** Its height in the workbench. In a box, it takes the height that is left. */
  height: number;
  /** Where in the unit square the buttons and keys first zoom to, if not the middle. */
  focus?: [number, number];
  /** Returns whether the pointer is on something. */
  draw(pen: CanvasRenderingContext2D, frame: Frame): boolean;
  onPick(frame: Frame): void;
}

const MARGIN = 20;
/** The corner at the top right, which the buttons cover. */
export const BUTTONS = { width: 44, height: 84 };
const MOST_SCALE = 64;
const PANS: Record<string, [number, number]> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const ZOOMS: Record<string, number> = { '+': 1.6, '=': 1.6, '-': 1 / 1.6 };

export function ZoomMap({ name, label, height: naturalHeight, focus, draw, onPick }: Props) {
  const { update, route } = useScene();
  const [host, width, height] = useSize<HTMLDivElement>(naturalHeight);
  const isBoxed = useIsBoxed();
  const canvas = useRef<HTMLCanvasElement>(null);
  const live = useRef({
    transform: zoomIdentity,
    pointer: undefined as Frame['pointer'],
    paint() {},
    request: 0,
  }).current;
  const again = () => {
    live.request ||= requestAnimationFrame(() => {
      live.request = 0;
      live.paint();
    });
  };
  const frameOf = (element: HTMLCanvasElement): Frame => {
    const { k, x, y } = live.transform;
    return {
      width,
      height,
      scale: k,
      x: (place) => x / unit.value + k * (MARGIN + place * (width - MARGIN - BUTTONS.width)),
      y: (place) => y / unit.value + k * (MARGIN + place * (height - 2 * MARGIN)),
      pointer: live.pointer,
      style: getComputedStyle(element),
      again,
    };
  };
  live.paint = () => {
    const [element, pen] = [canvas.current, canvas.current?.getContext('2d')];
    if (!element || !pen || width === 0 || height === 0) return;
    clearAt(pen, width, height);
    element.style.cursor = draw(pen, frameOf(element)) ? 'pointer' : 'grab';
    // One finger scrolls the page, until there is somewhere to pan to.
    element.style.touchAction = live.transform.k > 1 ? 'none' : 'pan-y';
  };

  // d3 works in pixels.
  const [wide, tall] = [width * unit.value, height * unit.value];
  const textOf = ({ k, x, y }: ZoomTransform) =>
    k > 1
      ? [k, (wide / 2 - x) / k / wide, (tall / 2 - y) / k / tall].map((part) => +part.toFixed(4)).join()
      : undefined;
  const behaviour = useMemo(
    () =>
      zoom<HTMLCanvasElement, unknown>()
        .scaleExtent([1, MOST_SCALE])
        .extent([
          [0, 0],
          [wide, tall],
        ])
        .translateExtent([
          [0, 0],
          [wide, tall],
        ])
        .filter((event) => {
          // In a lesson or an embedded figure, the wheel scrolls the page. A pinch sets `ctrlKey`.
          if (event.type === 'wheel') return !isBoxed || event.ctrlKey;
          return event.touches ? event.touches.length > 1 || live.transform.k > 1 : !event.button;
        })
        .on('zoom', ({ transform }) => {
          live.transform = transform;
          again();
        })
        .on('end', ({ sourceEvent }) => sourceEvent && update({ [name]: textOf(live.transform) }, 'replace')),
    [wide, tall],
  );
  const selected = () => select(canvas.current as HTMLCanvasElement);
  const given = route[name];
  useLayoutEffect(() => {
    if (wide === 0 || tall === 0) return;
    const [k = 1, x = 0.5, y = 0.5] = given?.split(',').map(Number).filter(Number.isFinite) ?? [];
    selected()
      .call(behaviour)
      .on('dblclick.zoom', null)
      .call(behaviour.scaleTo, k)
      .call(behaviour.translateTo, x * wide, y * tall);
  }, [behaviour, given]);
  useLayoutEffect(again, [draw, isDark.value]);

  const move = (factor: number, [x, y] = [0, 0]) => {
    const [step, wasWhole] = [80 / live.transform.k, live.transform.k === 1];
    selected()
      .call(behaviour.scaleBy, factor)
      .call(behaviour.translateBy, x * step, y * step);
    if (wasWhole && focus) selected().call(behaviour.translateTo, focus[0] * wide, focus[1] * tall);
    update({ [name]: textOf(live.transform) }, 'drag');
  };
  const zoomOut = () => {
    move(0.5);
    // The button goes once the whole map is in sight.
    if (live.transform.k === 1) canvas.current?.focus();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || !(event.key in PANS || event.key in ZOOMS)) return;
    event.preventDefault();
    move(ZOOMS[event.key] ?? 1, PANS[event.key]);
  };
  const point = (event?: MouseEvent) => {
    live.pointer = event && [event.offsetX / unit.value, event.offsetY / unit.value];
    again();
  };
  return (
    <div ref={host} class="zoom-map fills">
      <canvas
        ref={canvas}
        role="img"
        tabIndex={0}
        aria-label={`${label} Plus and minus zoom, and the arrow keys pan.`}
        style={{ height: rem(height) }}
        onKeyDown={onKeyDown}
        onPointerMove={point}
        onPointerLeave={() => point()}
        onClick={(event) => {
          point(event);
          onPick(frameOf(event.currentTarget));
        }}
      />
      <div class="zoom-buttons">
        <button type="button" aria-label="Zoom in" onClick={() => move(2)}>
          +
        </button>
        {given !== undefined && (
          <button type="button" aria-label="Zoom out" onClick={zoomOut}>
            −
          </button>
        )}
      </div>
    </div>
  );
}
