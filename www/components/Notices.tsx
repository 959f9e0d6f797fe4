import { activeStages } from '../engine/jobs.ts';
import { parseChanges, unset } from '../route/fragment.ts';
import { attempt, blockers, dismiss, type Notice, noticeKey, notices, progress, refusal } from '../state/activity.ts';
import { askAgain, useAnswer } from '../state/answers.ts';
import { describing, doWithoutMobileNet } from '../state/describing.ts';
import { hasUnkeptCollection, isForgotten, named, page, tab } from '../state/page.ts';
import { isFromRelease, isOutdated } from '../state/release.ts';
import { MANY_USERS, modelNamed } from '../state/scene.ts';
import { lowerFirst, parameterLabel } from '../state/words.ts';
import { keepAgain, titleOf } from '../workspace/library.ts';
import { count } from './format.ts';

/** Unsets the refused settings if they are known, and otherwise every setting whose control is not hidden. */
function Reset() {
  const refused = useAnswer('values', {}, { about: { model: 'tfc' } }).value?.refused ?? [];
  const { route, settings, startingValues, update } = page;
  const bad = [...refused, ...(modelNamed(route.model) ? [] : ['model'])];
  const values = bad.length > 0 ? unset(...bad) : startingValues(['model', ...settings.map(([name]) => name)]);
  return (
    <button type="button" onClick={() => update(route.edits ? parseChanges(values) : { edits: undefined })}>
      {route.edits ? 'Reset the parameters' : 'Leave the edits out'}
    </button>
  );
}

/** A button for each set of ranks that step 3 can compute, if it refused the present ones; otherwise Reset. */
function RefusalRemedy() {
  const { remedies } = useAnswer('spectra', page.isPublished ? {} : undefined);
  if (remedies.length === 0) return <Reset />;
  return remedies.map((changes) => (
    <button
      key={String(changes)}
      type="button"
      onClick={() => page.update({ parameters: Object.fromEntries(changes) })}
    >
      Set {changes.map(([name, value]) => `the ${lowerFirst(parameterLabel(name))} to ${value}`).join(' and ')}
    </button>
  ));
}

function NoticeBar({ notice }: { notice: Notice }) {
  const { text, kind, actions = [], undo } = notice;
  const button = (label: string, isFinal: boolean | undefined, run?: () => unknown) => (
    <button
      key={label}
      type="button"
      onClick={() => {
        if (isFinal) dismiss(notice);
        run?.();
      }}
    >
      {label}
    </button>
  );
  return (
    <div class={`notice ${kind}`} role={kind === 'error' ? 'alert' : 'status'}>
      <span>{text}</span>
      {actions.map(({ label, isFinal, run }) => button(label, isFinal, run))}
      {undo && button('Undo', true, () => attempt(undo))}
      {notices.value.includes(notice) && button('Dismiss', true)}
    </div>
  );
}

interface ProgressProps {
  label: string;
  done: number;
  total: number;
  onStop?(): void;
}

function ProgressBar({ label, done, total, onStop }: ProgressProps) {
  return (
    <div class="notice">
      <span>
        {label}
        {total > 0 && `: ${count(done)} of ${count(total)}`}
      </span>
      <progress aria-label={label} {...(total > 0 && { value: done, max: total })} />
      {onStop && (
        <button type="button" onClick={onStop}>
          Cancel
        </button>
      )}
    </div>
  );
}

/** The choices that are offered when MobileNet could not be run. */
export function MobileNetRemedy() {
  return (
    <>
      <button type="button" onClick={askAgain}>
        Try again
      </button>{' '}
      <button type="button" onClick={doWithoutMobileNet}>
        Do without it
      </button>
    </>
  );
}

/** Says why step 3 is slow while it runs on many users, and offers a rank that is quick. */
function SlowFactorisation() {
  const users = useAnswer('data', {}, { unobtrusive: true }).value?.users ?? 0;
  if (users <= MANY_USERS || page.parameter('user_rank') === '100%') return null;
  return (
    <div class="notice" role="status">
      <span>
        With {count(users)} users, step 3 can take a few minutes. A user rank of 100% is much quicker, but gives
        different lists.
      </span>
      {!page.isHidden('user_rank') && (
        <button type="button" onClick={() => page.update({ parameters: { user_rank: '100%' } })}>
          Set the user rank to 100%
        </button>
      )}
    </div>
  );
}

function Outdated() {
  return (
    <div class="notice error" role="alert">
      <span>
        A newer version has been published since this tab was opened.{' '}
        {hasUnkeptCollection()
          ? 'This browser has not stored your collection, so save its project file first.'
          : 'A reload keeps your place and your collections. Then choose again any file that did not open.'}
      </span>
      <button type="button" onClick={() => location.reload()}>
        Reload
      </button>
    </div>
  );
}

/** It is shown for as long as it is true, so it goes when the other tab chooses Undo. */
function Forgotten() {
  const listed = named.value;
  if (!listed || !isForgotten(listed.id)) return null;
  return (
    <div class="notice" role="status">
      <span>
        Another tab has forgotten {titleOf(listed)}. It is still open here, but it will be lost if you reload.
      </span>
      <button type="button" onClick={() => tab.dispatch((workspace) => keepAgain(workspace, listed.id))}>
        Keep it again
      </button>
    </div>
  );
}

export function Notices() {
  const work = progress.value;
  const seeing = describing.value;
  const shown = [...(isOutdated.value ? [] : blockers.value), ...notices.value].filter(
    ({ cause }) => !isFromRelease(cause),
  );
  return (
    <div class="notices" aria-live="polite">
      {work && <ProgressBar {...work} />}
      {seeing && (
        <ProgressBar
          label={seeing.total > 0 ? 'MobileNet is describing the pictures' : 'Fetching MobileNet'}
          {...seeing}
          onStop={doWithoutMobileNet}
        />
      )}
      {activeStages.value.includes('factorise') && <SlowFactorisation />}
      {isOutdated.value && <Outdated />}
      <Forgotten />
      {refusal.value && !isFromRelease(refusal.value.embeddingError) && (
        <div class="notice error" role="alert">
          <span>{refusal.value.text}</span>
          {refusal.value.embeddingError ? <MobileNetRemedy /> : <RefusalRemedy />}
        </div>
      )}
      {shown.map((notice) => (
        <NoticeBar key={noticeKey(notice)} notice={notice} />
      ))}
    </div>
  );
}
