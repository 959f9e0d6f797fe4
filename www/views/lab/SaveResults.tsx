/** The one menu that saves a study's tables and charts. */
import { Menu } from '../../components/Menu.tsx';
import { type PictureFormat, saveSvg } from '../../components/snapshot.ts';
import type { Chart, ChartKind, LabPanel } from '../../pkg/model/tfc.js';
import { attempt } from '../../state/activity.ts';
import { answerTo } from './asking.ts';
import { headingOf } from './Charts.tsx';
import { metricOf } from './experiment.ts';
import type { Shown } from './Panel.tsx';
import { saveTable } from './save.ts';
import { wordedChart } from './worded.ts';

const CHART_WIDTH = 560;

const DOTS = 'Each dot is a mean, and its bar is the interval.';
const LINES = 'Each line joins the means, and its band shows their intervals.';
const MARKS: Record<ChartKind, string> = { rows: DOTS, groups: DOTS, curves: LINES, steps: LINES, heat: '', tail: '' };

/** A file has no caption, so its name says what was measured and whether the study had finished. */
function fileName({ request, progress }: Shown, panel: LabPanel): string {
  const scored = metricOf(request.experiment);
  const hasOneMetric = scored && ['summary', 'tests', 'sweep', 'grid', 'best'].includes(panel.name);
  const measured = hasOneMetric ? `-${scored.metric}-at-${scored.top}` : '';
  const unfinished = progress.finished < progress.trials ? '-unfinished' : '';
  return `tfc-${request.experiment.name}-${panel.name}${measured}${unfinished}`;
}

async function saveChart(panel: LabPanel, chart: Chart, file: string, format: PictureFormat): Promise<void> {
  const notes = [panel.caption, MARKS[chart.kind], ...panel.notes].filter(Boolean);
  const caption = { title: headingOf(panel, chart), notes };
  const question = { chart: wordedChart(chart), panel: panel.charts, width: CHART_WIDTH, caption };
  await saveSvg((await answerTo('chart', question, { settings: [] })).text, file, format);
}

function Row({ label, title, formats }: { label: string; title: string; formats: Record<string, () => unknown> }) {
  return (
    <li>
      <span>{label}</span>
      {Object.entries(formats).map(([format, save]) => (
        <button key={format} type="button" class="small" aria-label={`${format} of ${title}`} onClick={save}>
          {format}
        </button>
      ))}
    </li>
  );
}

export function SaveResults({ view, panels }: { view: Shown; panels: LabPanel[] }) {
  const { request, record, progress } = view;
  const table = (panel: LabPanel | undefined, format: 'csv' | 'latex') => () =>
    saveTable(
      { request, table: panel?.name ?? null, format, record },
      panel ? fileName(view, panel) : `tfc-${request.experiment.name}`,
    );
  const picture = (panel: LabPanel, chart: Chart, format: PictureFormat) => () => {
    const number = panel.charts.length > 1 ? `-${panel.charts.indexOf(chart) + 1}` : '';
    return attempt(() => saveChart(panel, chart, fileName(view, panel) + number, format));
  };
  return (
    <Menu class="save-results" label="Save results">
      {progress.finished === progress.trials && (
        <>
          <button type="button" onClick={table(undefined, 'csv')}>
            Save the output as CSV
          </button>
          <button type="button" onClick={table(undefined, 'latex')}>
            Save every table as LaTeX
          </button>
        </>
      )}
      {panels.map((panel) => (
        <div key={panel.name}>
          <b>{panel.title}</b>
          <ul>
            <Row
              label="Table"
              title={panel.title}
              formats={{ CSV: table(panel, 'csv'), LaTeX: table(panel, 'latex') }}
            />
            {panel.charts.map((chart) => (
              <Row
                key={chart.title}
                label={chart.title ? `Chart: ${chart.title}` : 'Chart'}
                title={headingOf(panel, chart)}
                formats={{ SVG: picture(panel, chart, 'svg'), PNG: picture(panel, chart, 'png') }}
              />
            ))}
          </ul>
        </div>
      ))}
    </Menu>
  );
}
