/** Shows the lab's charts. The library draws them, as it does for reports. */
import { useLayoutEffect } from 'preact/hooks';
import { rem, useIsBoxed, useWidth } from '../../components/size.ts';
import type { Chart, LabPanel } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { wordedChart } from './worded.ts';

/** In a wider box, a chart is drawn at this width and enlarged, so that its labels grow too. */
const BOXED_WIDTH = 520;

export const headingOf = (panel: LabPanel, chart: Chart): string =>
  [panel.title, chart.title].filter(Boolean).join(' · ');

export function Drawing({ panel, chart }: { panel: LabPanel; chart: Chart }) {
  const [host, width] = useWidth<HTMLDivElement>();
  const isBoxed = useIsBoxed();
  const question = {
    chart: wordedChart(chart),
    panel: panel.charts,
    width: isBoxed ? Math.min(width, BOXED_WIDTH) : width,
  };
  const svg = useAnswer('chart', width > 0 ? question : undefined, { background: true }).value?.text;
  useLayoutEffect(() => {
    if (svg === undefined) return;
    const drawing = new DOMParser().parseFromString(svg, 'image/svg+xml').querySelector('svg') as SVGSVGElement;
    drawing.style.width = isBoxed ? '100%' : rem(Number(drawing.getAttribute('width')));
    drawing.classList.add('plot');
    host.current?.replaceChildren(drawing);
  }, [svg]);
  const means = chart.points.map(({ series, label, mean }) => `${[...new Set([series, label])]}: ${mean.toFixed(3)}`);
  return (
    <div
      class="chart lab-chart fills"
      ref={host}
      role="img"
      aria-label={headingOf(panel, chart)}
      aria-description={means.join('; ')}
    />
  );
}

/** A panel's charts, side by side and on one scale. */
export function Charts({ panel }: { panel: LabPanel }) {
  if (panel.charts.length === 0) return null;
  return (
    <div class={panel.charts.length > 1 ? 'lab-charts small-multiples' : 'lab-charts'}>
      {panel.charts.map((chart) => (
        <figure key={chart.title}>
          {chart.title && <figcaption>{chart.title}</figcaption>}
          <Drawing panel={panel} chart={chart} />
        </figure>
      ))}
    </div>
  );
}
