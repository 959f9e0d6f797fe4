import { useLayoutEffect } from 'preact/hooks';
import { count, plural } from '../components/format.ts';
import { Link } from '../components/Link.tsx';
import { activeStages, stageTimes } from '../engine/jobs.ts';
import type { Stage } from '../pkg/model/tfc.js';
import type { Route } from '../route/keys.ts';
import { refusal } from '../state/activity.ts';
import { type Asked, useAnswer } from '../state/answers.ts';
import { labRun, shownRun } from '../state/lab.ts';
import { page } from '../state/page.ts';

interface StepProps {
  to: Route['view'];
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
      <Link
        to={{ view: to, tour: undefined, panel: undefined }}
        aria-current={page.route.view === to ? 'page' : undefined}
        title={took ? `Last run: ${count(Math.round(took))} ms` : undefined}
      >
        <b>
          {number && <span class="step-number">{number}</span>} {title}
        </b>
        <small>
          {isRunning ? 'running…' : (line ?? (asked?.refusal ? 'refused' : asked?.stale ? 'waiting' : '–'))}
        </small>
      </Link>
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
  const isOutdated = finished === trials && JSON.stringify(run?.about.settings) !== JSON.stringify(page.settings);
  return <Step to="lab" title="Lab" line={trials === undefined || isOutdated ? 'does it work?' : outcome} />;
}

/** The paper's three steps as the page's navigation, each with its present outcome. */
export function Steps() {
  // Step 3 is the slow one, so another model does not wait for it.
  const isFactorised = page.isPublished || ['tensor', 'toy'].includes(page.route.view);
  const data = useAnswer('data', {});
  const spreading = useAnswer('spreading', {});
  const clustering = useAnswer('clustering', {});
  const spectra = useAnswer('spectra', isFactorised ? {} : undefined);
  const values = useAnswer('values', {});
  // Another model may have no use for the three steps. If it has, its own list says why it is refused.
  const failed = [data, ...(page.isPublished ? [spreading, clustering, spectra] : [])].find((asked) => asked.refusal);
  const editsAreDamaged = page.route.edits === null;
  const refused = editsAreDamaged
    ? 'The edits in this link are damaged. It may have been cut short when it was copied.'
    : failed?.refusal;
  const embeddingError = editsAreDamaged ? undefined : failed?.embeddingError;
  useLayoutEffect(() => {
    refusal.value = refused ? { text: refused, embeddingError } : undefined;
    return () => {
      refusal.value = undefined;
    };
  }, [refused, embeddingError]);

  const spread = spreading.value;
  const topics = clustering.value;
  const modes = spectra.value?.modes;
  const noCopies = spread?.hasPictures ? 'off' : 'no pictures';
  return (
    <nav class="steps" aria-label="The model's steps">
      <ol>
        {page.collection?.id === 'toy' && <Step to="toy" title="Toy" line="all on one page" />}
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
