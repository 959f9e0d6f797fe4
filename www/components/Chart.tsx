import { type PlotOptions, plot } from '@observablehq/plot';
import { useLayoutEffect } from 'preact/hooks';
import { beginWork } from '../state/activity.ts';
import { rem, useSize } from './size.ts';

export type Drawn = ReturnType<typeof plot>;

interface Props {
  /** What the chart shows, for those who can't see it. */
  label: string;
  /** With this, it has this height in the workbench and fills what is left of a figure's box. */
  height?: number;
  options(width: number, height: number): PlotOptions;
  /** It is drawn again when one of these changes. */
  inputs: unknown[];
  onDrawn?(chart: Drawn): void;
}

/** An Observable Plot chart as wide as its container. */
export function Chart({ label, height: naturalHeight, options, inputs, onDrawn }: Props) {
  const [host, width, measured] = useSize<HTMLDivElement>(naturalHeight ?? 0);
  const height = naturalHeight ? measured : 0;
  useLayoutEffect(() => {
    if (width === 0) return;
    const end = beginWork();
    // In a task of its own, so that several charts never add up to a long one.
    const timer = setTimeout(() => {
      const chart = plot({ width, ...(height && { height }), className: 'plot', ...options(width, height) });
      // The content security policy allows no inline style sheet; charts.css has the same rules.
      for (const sheet of chart.querySelectorAll('style')) sheet.remove();
      for (const group of chart.querySelectorAll('g[aria-label]')) group.removeAttribute('aria-label');
      chart.style.width = rem(width);
      host.current?.replaceChildren(chart);
      onDrawn?.(chart);
      end();
    });
    return () => {
      clearTimeout(timer);
      end();
    };
  }, [width, height, ...inputs]);
  return <div class={naturalHeight ? 'chart fills' : 'chart'} ref={host} role="img" aria-label={label} />;
}
