import { count } from '../components/format.ts';
import { blockers, dismiss, notices, progress, refusal } from '../state/activity.ts';
import { useAnswer } from '../state/answers.ts';
import { editsAreDamaged, modelName, modelNamed, settings, unsetting } from '../state/subject.ts';
import { update } from '../state/url.ts';

/** Unsets what is refused, if that is known; else all that the person can see and so set again. */
function Reset() {
  const refused = useAnswer('values', {}, { about: { model: 'tfc' } }).value?.refused ?? [];
  const bad = [...refused, ...(modelNamed(modelName.value) ? [] : ['model'])];
  const changes =
    bad.length > 0
      ? Object.fromEntries(bad.map((name) => [name, undefined]))
      : unsetting(['model', ...settings.value.map(([name]) => name)]);
  return (
    <button type="button" onClick={() => update(editsAreDamaged.value ? { edits: undefined } : changes)}>
      {editsAreDamaged.value ? 'Leave the edits out' : 'Reset the parameters'}
    </button>
  );
}

export function Notices() {
  const work = progress.value;
  return (
    <div class="notices" aria-live="polite">
      {work && (
        <div class="notice">
          <span>
            {work.label}
            {work.total > 0 && `: ${count(work.done)} of ${count(work.total)}`}
          </span>
          <progress aria-label={work.label} {...(work.total > 0 && { value: work.done, max: work.total })} />
        </div>
      )}
      {refusal.value && (
        <div class="notice error" role="alert">
          <span>{refusal.value}</span>
          <Reset />
        </div>
      )}
      {[...blockers.value, ...notices.value].map((notice) => (
        <div key={notice.text} class={`notice ${notice.kind}`} role={notice.kind === 'error' ? 'alert' : 'status'}>
          <span>{notice.text}</span>
          {notice.action && (
            <button type="button" onClick={notice.action.run}>
              {notice.action.label}
            </button>
          )}
          {notices.value.includes(notice) && (
            <button type="button" onClick={() => dismiss(notice)}>
              Dismiss
            </button>
          )}
        </div>
      ))}
    </div>
  );
}
