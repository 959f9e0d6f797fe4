import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { count } from '../components/format.ts';
import { Link } from '../components/Link.tsx';
import { activeStages, stageTimes } from '../engine/jobs.ts';
import type { Stage } from '../pkg/model/tfc.js';
import type { Route } from '../route/keys.ts';
import { refusal } from '../state/activity.ts';
import { useAnswer } from '../state/answers.ts';
import { labRun, shownRun } from '../state/lab.ts';
import { page } from '../state/page.ts';

const TITLES = ['Spread tags', 'Find topics', 'Factorise'] as const;
/** Soft TFC has an affinity in place of each step. */
const SOFT_TITLES = ['Alike pictures', 'Alike tags', 'Alike users'] as const;

interface StepProps {
  to: Route['view'];
  number?: number;
  title: string;
  stage?: Stage;
  children?: ComponentChildren;
}

function Step({ to, number, title, stage, children }: StepProps) {
  const isRunning = stage !== undefined && activeStages.value.includes(stage);
  const took = stage && stageTimes.value[stage];
  return (
    <li class={['step', to, isRunning && 'running'].filter(Boolean).join(' ')}>
      <Link
        to={{ view: to, tour: undefined, panel: undefined }}
        aria-current={page.route.view === to ? 'page' : undefined}
        title={took ? `This step last took ${count(Math.round(took))} ms.` : undefined}
      >
        {number && <span class="step-number">{number}</span>} <span class="step-title">{title}</span>
        {isRunning && <span class="activity" role="img" aria-label="running" />}
        {children}
      </Link>
    </li>
  );
}

/** Keeps an experiment running while another view is shown. */
function LabStep() {
  const run = labRun.value?.identity === shownRun.value ? undefined : labRun.value;
  const options = { background: true, unobtrusive: true, about: run?.about };
  const study = useAnswer('lab', run?.question, options);
  const { finished, trials } = study.value?.progress ?? {};
  const isDone = !study.stale && trials !== undefined && finished === trials;
  useLayoutEffect(() => void (isDone && run?.onFinished()), [isDone, run]);
  const isOutdated = finished === trials && JSON.stringify(run?.about.settings) !== JSON.stringify(page.settings);
  const isKnown = trials !== undefined && !isOutdated;
  return (
    <Step to="lab" title="Lab">
      {isKnown && finished === trials && <span class="finished" role="img" aria-label="finished" />}
      {isKnown && finished !== trials && (
        <span class="activity" role="img" aria-label={`running, ${count(finished ?? 0)} of ${count(trials)}`} />
      )}
    </Step>
  );
}

/** The paper's three steps as the page's navigation. It also reports the first step that is refused. */
export function Steps() {
  // Only the paper's models need the three steps. Another model's own list says why it is refused.
  const details = page.isPublished ? {} : undefined;
  const data = useAnswer('data', {});
  const spreading = useAnswer('spreading', details);
  const clustering = useAnswer('clustering', details);
  const spectra = useAnswer('spectra', details);
  const failed = [data, spreading, clustering, spectra].find((asked) => asked.refusal);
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

  const titles = page.route.model === 'soft' ? SOFT_TITLES : TITLES;
  return (
    <nav class="steps" aria-label="The model's steps">
      <ol>
        {page.collection?.id === 'toy' && <Step to="toy" title="Toy" />}
        <Step to="data" title="Data" stage="clean" />
        <Step to="propagation" number={1} title={titles[0]} stage="propagate" />
        <Step to="topics" number={2} title={titles[1]} stage="cluster" />
        <Step to="tensor" number={3} title={titles[2]} stage="factorise" />
        <Step to="recommend" title="Recommend" stage="fit" />
        <LabStep />
      </ol>
    </nav>
  );
}
