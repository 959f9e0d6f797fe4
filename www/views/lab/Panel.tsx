/** One panel of a study: its charts and its table. */
import { Scroller } from '../../components/Scroller.tsx';
import type { LabPanel, LabView } from '../../pkg/model/tfc.js';
import { Charts } from './Charts.tsx';
import { Claims } from './Claims.tsx';

export interface Shown extends LabView {
  /** The stored record that it is drawn from, if it is not a live study. */
  record?: string;
}

export function Table({ panel }: { panel: LabPanel }) {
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
  const { request, progress } = view;
  const claims = view.claims.filter((claim) => claim.panel === panel.name);
  return (
    <>
      {claims.length > 0 && <Claims title={panel.title} claims={claims} />}
      <Charts panel={panel} />
      {panel.charts.length + claims.length === 0 && panel.rows.length > 0 && <Table panel={panel} />}
      <p class="hint">
        {panel.caption} {progress.finished < progress.trials && 'Not every trial has finished.'}
      </p>
      {panel.charts.length > 0 && (
        <details open={request.experiment.name.startsWith('table')}>
          <summary>The numbers</summary>
          <Table panel={panel} />
        </details>
      )}
    </>
  );
}
