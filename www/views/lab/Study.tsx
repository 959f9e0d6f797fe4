/** One experiment: its estimate, its Run and Cancel buttons, and its results as they arrive. */

import { signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { Answer } from '../../components/Answer.tsx';
import { Exhibit } from '../../components/Exhibit.tsx';
import { count, plural } from '../../components/format.ts';
import { Link } from '../../components/Link.tsx';
import { useIsBoxed } from '../../components/size.ts';
import { labKeeper, RUNNERS } from '../../engine/jobs.ts';
import { once } from '../../engine/packed.ts';
import type { Edit, LabQuestion, LabView, Progress, StudyRequest } from '../../pkg/model/tfc.js';
import { attempt } from '../../state/activity.ts';
import { useAnswer } from '../../state/answers.ts';
import { labRun, shownRun } from '../../state/lab.ts';
import { page, tables } from '../../state/page.ts';
import { answerTo } from './asking.ts';
import { NO_EXPERIMENT } from './choices.ts';
import { commandData } from './command.ts';
import { axesOf, outsideOf } from './experiment.ts';
import { Glance } from './Glance.tsx';
import { keptExperiments, recordKeeper } from './kept.ts';
import { Results } from './Results.tsx';
import { trialKeeper } from './trials.ts';
import './lab.css';

labKeeper.value = trialKeeper;

/** Anything slower waits for Run, so that its estimate is read first. */
const QUICK_SECONDS = 15;

/** The experiment that was just chosen on the first screen. If `isPatient`, it starts however long it will take. */
export const autoStart = signal<{ experiment: string; isPatient: boolean } | undefined>(undefined);

function secondsLeft({ seconds, trials, finished }: Progress): number {
  return seconds / Math.max(1, Math.min(RUNNERS, navigator.hardwareConcurrency, trials - finished));
}

/** Words a duration no more precisely than it can be estimated. */
function roughly(seconds: number): string {
  if (seconds < 5) return 'a few seconds';
  if (seconds < 55) return `about ${Math.round(seconds / 5) * 5} seconds`;
  if (seconds < 5400) return `about ${plural(Math.round(seconds / 60), 'minute')}`;
  return `about ${plural(Math.round(seconds / 3600), 'hour')}`;
}

interface BarProps {
  progress: Progress;
  /** The number of outside models' trials, which are finished before the run starts. */
  given: number;
  isRunning: boolean;
  onToggle(): void;
  /** What follows once it is done. */
  children: ComponentChildren;
}

function RunBar({ progress, given, isRunning, onToggle, children }: BarProps) {
  const { finished, trials } = progress;
  const isDone = finished === trials;
  const time = roughly(secondsLeft(progress));
  const [state, action] = isDone
    ? ['Finished.', 'Run']
    : isRunning
      ? ['Running.', 'Cancel']
      : finished > given
        ? ['Unfinished.', 'Run the rest']
        : ['', 'Run'];
  return (
    <div class="run-bar" data-testid="run" data-finished={finished} data-trials={trials}>
      {/* Not `disabled`, which would drop the focus of whoever pressed it. */}
      <button
        type="button"
        class={isRunning || isDone ? undefined : 'primary'}
        aria-disabled={isDone}
        onClick={() => isDone || onToggle()}
      >
        {action}
      </button>
      {!isDone && (isRunning || finished > given) && (
        <progress aria-label="Trials finished" value={finished} max={trials} />
      )}
      <p>
        <b role="status">{state}</b> {isDone && `${plural(trials, 'trial')}.`}
        {!isDone &&
          (state
            ? `${count(finished)} of ${plural(trials, 'trial')} are done, with ${time} to go.`
            : `It needs ${plural(trials, 'trial')}, which should take ${time}.`)}
      </p>
      {isDone && children}
    </div>
  );
}

/** A record's data, edits and request, without the settings of the parameters that are varied. */
function designOf(record: string, varied: string[]): string {
  const { data, edits, request }: { data: string; edits: Edit[]; request: StudyRequest } = JSON.parse(record);
  return JSON.stringify([
    data,
    edits,
    { ...request, settings: request.settings.filter(([name]) => !varied.includes(name)) },
  ]);
}

/** Keeps the finished study on screen, even if its trials were cached. Applying a grid's best cell makes no new study. */
function Kept({ question }: { question: LabQuestion }) {
  const { value, stale } = useAnswer('record', { ...question, run: false }, { background: true });
  const record = stale ? undefined : value?.text;
  const isKept = useMemo(() => {
    if (!record) return false;
    const varied = axesOf(question.request.experiment).map(({ parameter }) => parameter);
    const design = designOf(record, varied);
    return keptExperiments().some((kept) => designOf(kept.record, varied) === design);
  }, [record, tables.value.experiment]);
  useLayoutEffect(() => {
    if (record && !isKept) recordKeeper()(record);
  }, [record]);
  return isKept ? <Link to={NO_EXPERIMENT}>Kept for your report</Link> : null;
}

/** Equal for requests that need the same trials, whatever their metric, N, order of models and outside lists. */
const identityOf = (request: StudyRequest) =>
  JSON.stringify([request, page.edits, page.subject.typed], (key, value) => {
    if (key === 'models') return [...value].sort();
    return ['metric', 'top', 'outside'].includes(key) ? 0 : value;
  });

/** `about` says what the experiment does, which a figure must show for itself. */
export function Study({ request, about: purpose }: { request: StudyRequest; about: string }) {
  const isBoxed = useIsBoxed();
  // Run applies only to the trials that were estimated.
  const identity = identityOf(request);
  const run = labRun.value?.identity === identity ? labRun.value : undefined;
  const question = { request, run: run !== undefined, data: commandData(request).words };
  const study = useAnswer('lab', question, { background: true });
  const start = () => {
    const [about, keep] = [page.subject, recordKeeper()];
    const onFinished = once(() => attempt(async () => keep((await answerTo('record', question, request, about)).text)));
    labRun.value = { identity, question: { ...question, run: true }, about, fragment: page.fragment, onFinished };
  };
  const stop = () => {
    labRun.value = undefined;
  };

  const planned = study.stale ? undefined : study.value?.progress;
  useLayoutEffect(() => {
    const { experiment, isPatient } = autoStart.value ?? {};
    if (experiment !== request.experiment.name || study.stale) return;
    autoStart.value = undefined;
    if (planned && (isPatient || secondsLeft(planned) < QUICK_SECONDS)) start();
  }, [study.stale, autoStart.value]);
  useLayoutEffect(() => {
    if (!run) stop();
    shownRun.value = identity;
    return () => {
      shownRun.value = undefined;
    };
  }, [identity]);
  // A run that continues after a change is kept, and linked to, as it was last shown.
  useLayoutEffect(() => {
    if (run && JSON.stringify(run.question.request) !== JSON.stringify(request)) start();
  });
  const isDone = planned !== undefined && planned.finished === planned.trials;
  useLayoutEffect(() => void (isDone && run?.onFinished()), [isDone, run]);

  const bar = (view: LabView) => (
    <RunBar
      progress={view.progress}
      given={outsideOf(view.request.experiment).length * request.repeats}
      isRunning={question.run}
      onToggle={run ? stop : start}
    >
      {isDone && !isBoxed && <Kept question={question} />}
    </RunBar>
  );
  return (
    <Answer to={study}>
      {(view) => (
        <Exhibit name="results" title="The results" class={isBoxed ? 'glance' : undefined} hasOwnExports>
          {isBoxed ? <Glance view={view} about={purpose} /> : <Results view={view}>{bar(view)}</Results>}
          {isBoxed && bar(view)}
        </Exhibit>
      )}
    </Answer>
  );
}
