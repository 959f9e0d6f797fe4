/** Shows the lab's charts. The library draws them, as it does for reports. */
import { useLayoutEffect } from 'preact/hooks';
import { Exports } from '../../components/Exhibit.tsx';
import { rem, useWidth } from '../../components/size.ts';
import { type PictureFormat, saveSvg } from '../../components/snapshot.ts';
import type { Chart } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { answerTo } from './asking.ts';

interface Props {
  charts: Chart[];
  title: string;
  /** The sentences that an exported chart must carry. */
  notes: string[];
  file: string;
}

function Figure({ chart, charts, title, notes, file }: Props & { chart: Chart }) {
  const [host, width] = useWidth<HTMLDivElement>();
  const question = { chart, panel: charts, width };
  const svg = useAnswer('chart', width > 0 ? question : undefined, { background: true }).value?.text;
  useLayoutEffect(() => {
    if (svg === undefined) return;
    const drawing = new DOMParser().parseFromString(svg, 'image/svg+xml').querySelector('svg') as SVGSVGElement;
    drawing.style.width = rem(Number(drawing.getAttribute('width')));
    drawing.classList.add('plot');
    host.current?.replaceChildren(drawing);
  }, [svg]);

  const heading = [title, chart.title].filter(Boolean).join(' · ');
  const save = async (format: PictureFormat) => {
    const { text } = await answerTo('chart', { ...question, caption: { title: heading, notes } }, { settings: [] });
    await saveSvg(text, file, format);
  };
  return (
    <figure>
      <figcaption class="caption">
        <b>{chart.title}</b>
        <Exports title={heading} onSave={save} />
      </figcaption>
      <div class="chart" ref={host} role="img" aria-label={`${heading}. The numbers are in the table below.`} />
    </figure>
  );
}

/** A panel's charts, side by side and on one scale. */
export function Figures(props: Props) {
  const { charts, file } = props;
  if (charts.length === 0) return null;
  return (
    <div class={charts.length > 1 ? 'lab-charts small-multiples' : 'lab-charts'}>
      {charts.map((chart, index) => (
        <Figure key={chart.title} {...props} chart={chart} file={charts.length > 1 ? `${file}-${index + 1}` : file} />
      ))}
    </div>
  );
}
