import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { keepInSight } from '../components/reveal.ts';
import { field } from '../state/url.ts';
import { STOPS, useRead } from './steps.tsx';
import { leaveTour, travelTo } from './travel.ts';

const goToStop = (number: number) => travelTo(number, STOPS[number - 1]?.state ?? {});

export default function Tour() {
  const number = Math.min(STOPS.length, Math.max(1, Number.parseInt(field('tour') ?? '', 10) || 1));
  const stop = STOPS[number - 1];
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    // A link may give the stop's number and nothing else.
    const { data = 'sample', view, ...selection } = stop?.state ?? {};
    const isThere = field('data') === data && (field('view') ?? 'recommend') === (view ?? 'recommend');
    if (!isThere || Object.keys(selection).some((name) => field(name) === undefined))
      travelTo(number, stop?.state ?? {}, 'replace');
  }, [number]);
  useEffect(() => heading.current?.focus({ preventScroll: true }), [number]);
  useEffect(() => {
    const isSmall = matchMedia('(max-width: 56rem)').matches;
    return isSmall && stop?.subject ? keepInSight([stop.subject]) : undefined;
  }, [number]);
  const read = useRead();
  if (!stop) return null;
  const instead = stop.needs && read && !read.includes(stop.needs[0]) && stop.needs[1];
  const isLast = number === STOPS.length;
  return (
    <section class="tour" aria-label="Tour">
      <small>
        {number} of {STOPS.length}
      </small>
      <h2 ref={heading} tabIndex={-1}>
        {stop.title}
      </h2>
      <div class="tour-text">{instead ? <p>{instead}</p> : <stop.Text key={number} />}</div>
      <div class="row">
        <button type="button" class="primary" onClick={isLast ? leaveTour : () => goToStop(number + 1)}>
          {isLast ? 'Finish' : 'Next'}
        </button>
        {number > 1 && (
          <button type="button" onClick={() => goToStop(number - 1)}>
            Back
          </button>
        )}
        <span class="spacer" />
        {!isLast && (
          <button type="button" class="link" onClick={leaveTour}>
            Leave the tour
          </button>
        )}
      </div>
    </section>
  );
}
