/** The finished experiments: their list, the report that gathers them, and one of them as it was kept. */

import { useState } from 'preact/hooks';
import { Answer } from '../../components/Answer.tsx';
import { Link } from '../../components/Link.tsx';
import { Picker } from '../../import/Picker.tsx';
import type { LabOffer } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { inWords } from '../../state/words.ts';
import type { KeptExperiment } from '../../workspace/tables.ts';
import { keptExperiments, removeKept } from './kept.ts';
import { Rerun } from './Rerun.tsx';
import { Results } from './Results.tsx';
import { checkReport, saveReport } from './report.ts';

const when = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

export function Notebook({ offer }: { offer: LabOffer }) {
  const experiments = keptExperiments();
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const chosen = experiments.filter(({ id }) => !leftOut.includes(id));
  const row = (kept: KeptExperiment) => {
    const { id, time, data } = kept;
    const title = inWords(kept.title);
    const isChosen = chosen.includes(kept);
    return (
      <li key={id}>
        <input
          type="checkbox"
          aria-label={`Include in the report: ${title}`}
          checked={isChosen}
          onChange={() => setLeftOut(isChosen ? [...leftOut, id] : leftOut.filter((other) => other !== id))}
        />
        <Link to={{ saved: id }}>{title}</Link>
        <small>
          {when.format(time)}
          {data !== offer.fingerprint && ', before the data changed'}
        </small>
        <button
          type="button"
          class="link"
          aria-label={`Remove ${title}`}
          onClick={() => removeKept('experiment', id, `“${title}”`)}
        >
          Remove
        </button>
      </li>
    );
  };
  return (
    <section class="notebook">
      {experiments.length > 0 && <h2>Finished experiments</h2>}
      <ul class="kept">{experiments.map(row)}</ul>
      <div class="row">
        {experiments.length > 0 && (
          <button type="button" class="primary" disabled={chosen.length === 0} onClick={() => saveReport(chosen)}>
            Save the report
          </button>
        )}
        <Picker label="Check a report" testId="check-report" onChosen={({ files }) => checkReport(files[0] as File)} />
      </div>
      <Rerun />
    </section>
  );
}

export function SavedExperiment({ id }: { id: string }) {
  const kept = keptExperiments().find((one) => one.id === id);
  const shown = useAnswer('recorded', kept && { record: kept.record });
  if (!kept)
    return (
      <p class="note">
        This browser does not have that experiment. Ask whoever made the link for their project file or report.
      </p>
    );
  return (
    <>
      <p class="about">
        {inWords(kept.title)} <small>finished on {when.format(kept.time)}</small>
      </p>
      <Answer to={shown}>{(view) => <Results view={{ ...view, record: kept.record }} />}</Answer>
    </>
  );
}
