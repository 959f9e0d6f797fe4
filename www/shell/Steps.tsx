import { useLayoutEffect } from 'preact/hooks';
import { count, plural } from '../components/format.ts';
import { activeStages, stageTimes } from '../engine/jobs.ts';
import type { Stage } from '../pkg/model/tfc.js';
import { notify, refusal } from '../state/activity.ts';
import { type Asked, useAnswer } from '../state/answers.ts';
import { dataKey } from '../state/collection.ts';
import { labRun, shownRun } from '../state/lab.ts';
import { editsAreDamaged, isPublished, settings } from '../state/subject.ts';
import { field, linkTo } from '../state/url.ts';
import { type ViewName, view } from './views.ts';

interface StepProps {
  to: ViewName;
  number?: number;
  title: string;
  stage?: Stage;
  asked?: Asked<unknown>;
  line: string | undefined;
}

function Step({ to, number, title, stage, asked, line }: StepProps) {
  const isRunning = stage !== undefined && activeStages.value.includes(stage);
  const took = stage && stageTimes.value[stage];
  return (
    <li class={['step', to, isRunning && 'running', asked?.stale && 'outdated'].filter(Boolean).join(' ')}>
      <a
        href={linkTo({ view: to, tour: undefined, panel: undefined })}
        aria-current={view.value === to ? 'page' : undefined}
        title={took ? `Last run: ${count(Math.round(took))} ms` : undefined}
      >
        <b>
          {number && <span class="step-number">{number}</span>} {title}
        </b>
        <small>
          {isRunning ? 'running…' : (line ?? (asked?.refusal ? 'refused' : asked?.stale ? 'waiting' : '–'))}
        </small>
      </a>
    </li>
  );
}

/** It carries a run on while it is out of sight. */
function LabStep() {
  const run = labRun.value?.identity === shownRun.value ? undefined : labRun.value;
  const options = { background: true, unobtrusive: true, about: run?.about };
  const study = useAnswer('lab', run?.question, options);
  const { finished, trials } = study.value?.progress ?? {};
  const isDone = !study.stale && trials !== undefined && finished === trials;
  useLayoutEffect(() => void (isDone && run?.onFinished()), [isDone, run]);
  const outcome = finished === trials ? 'finished' : `running, ${count(finished ?? 0)} of ${count(trials ?? 0)}`;
  const isOutdated = finished === trials && JSON.stringify(run?.about.settings) !== JSON.stringify(settings.value);
  return <Step to="lab" title="Lab" line={trials === undefined || isOutdated ? 'does it work?' : outcome} />;
}

/** The paper's three steps as the page's navigation, each with its present outcome. */
export function Steps() {
  // Step 3 is the slow one, so another model does not wait for it.
  const isFactorised = isPublished.value || ['tensor', 'toy'].includes(view.value);
  const data = useAnswer('data', {});
  const spreading = useAnswer('spreading', {});
  const clustering = useAnswer('clustering', {});
  const spectra = useAnswer('spectra', isFactorised ? {} : undefined);
  const values = useAnswer('values', {});
  // Another model may have no use for the three steps. If it has, its own list says why it is refused.
  const failed = [data, ...(isPublished.value ? [spreading, clustering, spectra] : [])].find((asked) => asked.refusal);
  const refused = editsAreDamaged.value
    ? 'The edits in this link are damaged. It may have been cut short when it was copied.'
    : failed?.refusal;
  const embeddingError = editsAreDamaged.value ? undefined : failed?.embeddingError;
  useLayoutEffect(() => {
    refusal.value = refused ? { text: refused, embeddingError } : undefined;
    return () => {
      refusal.value = undefined;
    };
  }, [refused, embeddingError]);

  const linkRows = field('rows');
  const rows = data.value?.report.read;
  useLayoutEffect(() => {
    if (linkRows === undefined || rows === undefined || linkRows === String(rows)) return;
    notify({
      kind: 'info',
      text: `This link was made with ${linkRows} rows of tags and the open data has ${rows}, so results may differ.`,
    });
  }, [linkRows, rows]);

  const spread = spreading.value;
  const topics = clustering.value;
  const modes = spectra.value?.modes;
  const noCopies = spread?.hasPictures ? 'off' : 'no pictures';
  return (
    <nav class="steps" aria-label="The model's steps">
      <ol>
        {dataKey.value === 'toy' && <Step to="toy" title="Toy" line="all on one page" />}
        <Step
          to="data"
          title="Data"
          stage="clean"
          asked={data}
          line={data.value && plural(data.value.report.kept, 'triplet')}
        />
        <Step
          to="propagation"
          number={1}
          title="Spread tags"
          stage="propagate"
          asked={spreading}
          line={spread && (spread.method === 'none' ? noCopies : `+${plural(spread.copies, 'copy', 'copies')}`)}
        />
        <Step
          to="topics"
          number={2}
          title="Find topics"
          stage="cluster"
          asked={clustering}
          line={
            topics &&
            (topics.method === 'none' ? 'off' : `${plural(topics.tags, 'tag')} in ${plural(topics.topics, 'topic')}`)
          }
        />
        <Step
          to="tensor"
          number={3}
          title="Factorise"
          stage="factorise"
          asked={spectra}
          line={
            !isFactorised
              ? 'runs when opened'
              : modes &&
                `${modes.some((mode) => mode.approximate) ? 'approximate,' : 'ranks'} ${modes.map((mode) => mode.rank).join(' × ')}`
          }
        />
        <Step to="recommend" title="Recommend" stage="fit" line={values.value?.titles[0]} />
        <LabStep />
      </ol>
    </nav>
  );
}
