/** A study's results in a box of definite size: one chart or table at a time. */
import { useState } from 'preact/hooks';
import type { Chart, LabPanel } from '../../pkg/model/tfc.js';
import { modelNamed, useScene } from '../../state/scene.ts';
import { inWords } from '../../state/words.ts';
import { Drawing, headingOf } from './Charts.tsx';
import { Claims } from './Claims.tsx';
import { modelsOf, outsideOf } from './experiment.ts';
import { RungBars } from './Ladder.tsx';
import { type Shown, Table } from './Panel.tsx';
import { wordedPanel } from './worded.ts';

const list = new Intl.ListFormat('en-GB');

export function Glance({ view, about }: { view: Shown; about: string }) {
  const [chosen, choose] = useState(0);
  const { route } = useScene();
  const { experiment } = view.request;
  const partsOf = (panel: LabPanel): { panel: LabPanel; chart?: Chart; title: string }[] =>
    panel.charts.length > 0
      ? panel.charts.map((chart) => ({ panel, chart, title: headingOf(panel, chart) }))
      : [{ panel, title: panel.title }];
  // A collapsed panel that the link opens is what the figure is about, so it comes first.
  const opened = view.panels.filter((panel) => panel.is_collapsed && route.open.includes(`lab-${panel.name}`));
  const usual = view.panels.filter((panel) => !panel.is_collapsed && panel.name !== 'rungs');
  const parts = [...opened, ...usual].map(wordedPanel).flatMap(partsOf);
  const part = parts[chosen] ?? parts[0];
  const refusals = view.refusals.map((refusal) => (
    <p key={refusal} class="note refusal">
      {inWords(refusal)}
    </p>
  ));
  if (!part || view.progress.finished === 0) {
    const titles = modelsOf(experiment).map((name) => modelNamed(name)?.title ?? name);
    const models = [...titles, ...outsideOf(experiment).map(({ name }) => name)];
    return (
      <div class="glance-plan">
        <p class="about">{about}</p>
        {models.length > 0 && <p>This experiment tests {list.format(models)}.</p>}
        {refusals}
      </div>
    );
  }
  const { panel, chart } = part;
  const claims = view.claims.filter((claim) => claim.panel === panel.name);
  return (
    <>
      {refusals}
      {parts.length > 1 ? (
        <select
          aria-label="Result shown"
          value={chosen}
          onChange={(event) => choose(Number(event.currentTarget.value))}
        >
          {parts.map(({ title }, index) => (
            <option key={title} value={index}>
              {title}
            </option>
          ))}
        </select>
      ) : (
        <h2>{part.title}</h2>
      )}
      {chart && view.rungs.length > 0 && <RungBars rungs={view.rungs} protocol={panel.charts.indexOf(chart)} />}
      {chart && view.rungs.length === 0 && (
        <>
          <Drawing panel={panel} chart={chart} />
          <p class={chart.kind === 'tail' ? 'hint when-roomy' : 'hint'}>{panel.caption}</p>
        </>
      )}
      {!chart && (claims.length > 0 ? <Claims title={panel.title} claims={claims} /> : <Table panel={panel} />)}
    </>
  );
}
