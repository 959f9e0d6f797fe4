/** Drawings are laid out in units of a sixteenth of a rem, so that they grow with the type. */
import { signal } from '@preact/signals';
import { createContext, type RefObject } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';

export const rem = (units: number): string => `${units / 16}rem`;

const measureUnit = () => Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
/** Pixels to a unit. */
export const unit = signal(measureUnit());

/** Scales the whole page. */
export function enlarge(factor: number): void {
  document.documentElement.style.fontSize = factor === 1 ? '' : `${100 * factor}%`;
  unit.value = measureUnit();
}

export const IsBoxed = createContext(false);

/** Whether the figure is in a box of definite size. In the workbench it has its natural height instead. */
export const useIsBoxed = (): boolean => useContext(IsBoxed);

function useLength<T extends HTMLElement>(host: RefObject<T | null>, length?: 'clientWidth' | 'clientHeight'): number {
  const [pixels, setPixels] = useState(0);
  useLayoutEffect(() => {
    const element = host.current;
    if (!element || !length) return;
    setPixels(element[length]);
    const observer = new ResizeObserver(() => requestAnimationFrame(() => setPixels(element[length])));
    observer.observe(element);
    return () => observer.disconnect();
  }, [length]);
  return Math.floor(pixels / unit.value);
}

/** An element's width in units, kept current. */
export function useWidth<T extends HTMLElement>(): [RefObject<T | null>, number] {
  const host = useRef<T | null>(null);
  return [host, useLength(host, 'clientWidth')];
}

/**
 * The width and height of a drawing's host, in units. In a box, the height is measured, so give the host the class
 * `fills`. Elsewhere it is `naturalHeight`.
 */
export function useSize<T extends HTMLElement>(naturalHeight: number): [RefObject<T | null>, number, number] {
  const [host, width] = useWidth<T>();
  const isBoxed = useIsBoxed();
  const height = useLength(host, isBoxed ? 'clientHeight' : undefined);
  return [host, width, isBoxed ? height : naturalHeight];
}

/** Empties a canvas, and makes it sharp at this size in units. */
export function clearAt(pen: CanvasRenderingContext2D, width: number, height: number): void {
  const scale = devicePixelRatio * unit.peek();
  [pen.canvas.width, pen.canvas.height] = [width * scale, height * scale];
  pen.scale(scale, scale);
}
