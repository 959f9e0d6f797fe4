/** Runs a report's experiments again, one after another, and says which figures agree. */

import { count, plural } from '../../components/format.ts';
import type { TableAgreement } from '../../pkg/model/tfc.js';
import { UNEDITED, useAnswer } from '../../state/answers.ts';
import { inWords } from '../../state/words.ts';
import type { KeptExperiment } from '../../workspace/tables.ts';
import { checked } from './report.ts';

const SHOWN = 20;

function Verdict({ tables }: { tables: TableAgreement[] }) {
  const sum = (of: (table: TableAgreement) => number) => tables.reduce((total, table) => total + of(table), 0);
  const differing = tables.flatMap(({ title, disagreements }) => disagreements.map((one) => ({ title, ...one })));
  const [agreeing, timed] = [sum((table) => table.agreeing), sum((table) => table.timed)];
  const outdated = sum((table) => table.outdated);
  const [verdict, text] =
    differing.length > 0
      ? ['fails', `✕ Figures that differ: ${count(differing.length)}. Figures that agree: ${count(agreeing)}.`]
      : agreeing > 0
        ? ['holds', agreeing === 1 ? '✓ Its one figure agrees.' : `✓ All ${plural(agreeing, 'figure')} agree.`]
        : ['untestable', 'Nothing was checked, because it has no figure that can be compared.'];
  return (
    <>
      <p data-verdict={verdict}>
        {text}
        {timed > 0 && ` Timings are not compared, and it has ${count(timed)}.`}
        {outdated > 0 &&
          ` Intervals and novelty values from an earlier method are not compared, and it has ${count(outdated)}.`}
      </p>
      <ul>
        {differing.slice(0, SHOWN).map(({ title, row, column, reported, found }) => (
          <li key={title + row + column}>
            {title}; {row}; {column}: the report has {reported}, and the rerun has {found}.
          </li>
        ))}
        {differing.length > SHOWN && <li>and {count(differing.length - SHOWN)} more</li>}
      </ul>
    </>
  );
}

function From({ experiments: [first, ...rest] }: { experiments: KeptExperiment[] }) {
  const { value, stale, refusal } = useAnswer('rerun', first && { record: first.record }, {
    background: true,
    about: UNEDITED,
  });
  if (!first) return null;
  return (
    <>
      <li>
        <b>{inWords(first.title)}</b>
        {refusal && <p data-verdict="untestable">It was not run. {refusal}</p>}
        {stale && (
          <progress aria-label="Trials finished" value={value?.progress.finished ?? 0} max={value?.progress.trials} />
        )}
        {value?.outdated && <p class="note">{value.outdated}</p>}
        {!stale && value && <Verdict tables={value.tables} />}
      </li>
      {!stale && <From experiments={rest} />}
    </>
  );
}

export function Rerun() {
  if (!checked.value) return null;
  const { name, experiments, altered } = checked.value;
  const close = () => {
    checked.value = undefined;
  };
  return (
    <section class="panel rerun" data-testid="rerun">
      <header>
        <h3>{name}, run again on this data</h3>
        <button type="button" class="small" onClick={close}>
          Close
        </button>
      </header>
      {altered && (
        <p class="note refusal">
          The report’s text has been changed since it was written, so it may not show the figures that are checked here.
        </p>
      )}
      <ol>
        <From experiments={experiments} />
      </ol>
    </section>
  );
}
