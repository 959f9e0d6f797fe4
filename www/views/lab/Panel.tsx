/** One panel of a study: its charts, its table and their exports. */
import { Scroller } from '../../components/Scroller.tsx';
import type { LabPanel, LabView } from '../../pkg/model/tfc.js';
import { Claims } from './Claims.tsx';
import { metricOf } from './experiment.ts';
import { Figures } from './Figures.tsx';
import { saveTable } from './save.ts';

export interface Shown extends LabView {
  /** The record that it is drawn from, unless it is live. */
  record?: string;
}

function Table({ panel }: { panel: LabPanel }) {
  const { header, numeric, rows } = panel;
  const kind = (column: number) => (numeric[column] ? 'number' : 'text');
  // The interval is shown under its mean, which keeps a wide table narrow.
  const cell = (text: string, column: number) => {
    const [mean, interval] = numeric[column] ? text.replaceAll('-', '−').split(' [') : [text];
    return (
      <td key={column} class={kind(column)}>
        {mean} {interval && <small>[{interval}</small>}
      </td>
    );
  };
  return (
    <Scroller label={`Table: ${panel.title}`}>
      <table>
        <thead>
          <tr>
            {header.map((name, column) => (
              <th key={name} scope="col" class={kind(column)}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, ...rest]) => (
            <tr key={`${name} ${rest[0]} ${rest[1]}`}>
              <th scope="row">{name}</th>
              {rest.map((text, column) => cell(text, column + 1))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

export function Panel({ panel, view }: { panel: LabPanel; view: Shown }) {
  const { request, progress, record } = view;
  // A CSV has no caption to say what it measures.
  const scored = metricOf(request.experiment);
  const measured =
    ['summary', 'tests', 'sweep', 'grid', 'best'].includes(panel.name) && scored
      ? `-${scored.metric}-at-${scored.top}`
      : '';
  const isPartial = progress.finished < progress.trials;
  const file = `tfc-${request.experiment.name}-${panel.name}${measured}${isPartial ? '-unfinished' : ''}`;
  const claims = view.claims.filter((claim) => claim.panel === panel.name);
  return (
    <>
      {claims.length > 0 && <Claims title={panel.title} claims={claims} />}
      <Figures charts={panel.charts} title={panel.title} notes={panel.notes} file={file} />
      {panel.charts.length + claims.length === 0 && panel.rows.length > 0 && <Table panel={panel} />}
      <div class="caption">
        <p class="hint">
          {panel.caption} {isPartial && 'Not every trial has finished.'}
        </p>
        <span class="exports">
          {(['csv', 'latex'] as const).map((format) => {
            const label = format === 'csv' ? 'CSV' : 'LaTeX';
            const save = () => saveTable({ request, table: panel.name, format, record }, file);
            return (
              <button key={format} type="button" class="link" aria-label={`${label} of ${panel.title}`} onClick={save}>
                {label}
              </button>
            );
          })}
        </span>
      </div>
      {panel.charts.length > 0 && (
        <details open={request.experiment.name.startsWith('table')}>
          <summary>The numbers</summary>
          <Table panel={panel} />
        </details>
      )}
    </>
  );
}
