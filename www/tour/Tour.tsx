/** Plays a lesson. */

import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { attempt } from '../state/activity.ts';
import { useAnswer } from '../state/answers.ts';
import { dropUnknownSelections } from '../state/editing.ts';
import { page, tab } from '../state/page.ts';
import { completeStop, enterStop } from '../workspace/playing.ts';
import { Caption } from './Caption.tsx';
import { linkedLesson } from './lessons/index.ts';

export default function Tour() {
  const { title, stops = [] } = linkedLesson.value ?? {};
  const asked = page.route.tour ?? 0;
  const isComplete = page.route.stop === asked;
  const number = Math.min(stops.length, Math.max(1, asked));
  const stop = stops[number - 1];
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    if (!stop || page.route.tour === undefined) return;
    if (asked !== number || !isComplete) tab.dispatch((workspace) => completeStop(workspace, number, stop.state));
    // On other data, the page chooses in place of a user, tag or picture that is not there.
    void attempt(() => dropUnknownSelections(page));
  }, [stop, asked, isComplete]);
  useEffect(() => heading.current?.focus({ preventScroll: true }), [number]);
  const read = useAnswer('values', {}, { about: { model: page.stepsModel } }).value?.read;
  const leave = () => page.update({ tour: undefined });
  if (!stop) {
    return (
      <p class="tour" role="alert">
        The lesson in this link is damaged. It may have been cut short when it was copied.{' '}
        <button type="button" onClick={leave}>
          Leave it
        </button>
      </p>
    );
  }
  const goTo = (other: number) =>
    tab.dispatch((workspace) => enterStop(workspace, other, stops[other - 1]?.state ?? {}, stop.state), 'push');
  const instead = stop.needs && read && !read.includes(stop.needs[0]) && stop.needs[1];
  const isLast = number === stops.length;
  return (
    <section class="tour" aria-label="Lesson">
      <small>
        {title} · {number} of {stops.length}
      </small>
      <h2 ref={heading} tabIndex={-1}>
        {stop.title}
      </h2>
      <div class="tour-text" key={number}>
        <Caption text={instead || stop.caption} />
        {!instead && stop.question && (
          <div class="question">
            <Caption text={stop.question} />
            {stop.answer && (
              <details>
                <summary>Show the answer</summary>
                <Caption text={stop.answer} />
              </details>
            )}
          </div>
        )}
      </div>
      <div class="row">
        <button
          type="button"
          class="primary"
          data-step={isLast ? undefined : 1}
          onClick={isLast ? leave : () => goTo(number + 1)}
        >
          {isLast ? 'Finish' : 'Next'}
        </button>
        {number > 1 && (
          <button type="button" data-step={-1} onClick={() => goTo(number - 1)}>
            Back
          </button>
        )}
        <span class="spacer" />
        {!isLast && (
          <button type="button" class="link" onClick={leave}>
            Leave
          </button>
        )}
      </div>
    </section>
  );
}
