/** Plays a lesson in the story's form: the stops' text scrolls beside one figure. */
import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { read, settingsOf } from '../route/fragment.ts';
import type { Stop } from '../route/lesson.ts';
import { attempt } from '../state/activity.ts';
import { useAnswer } from '../state/answers.ts';
import { dropUnknownSelections } from '../state/editing.ts';
import { page, tab } from '../state/page.ts';
import { catalogue } from '../state/scene.ts';
import { Screens } from '../story/Screens.tsx';
import { completeStop, enterStop } from '../workspace/playing.ts';
import { Bar } from './Bar.tsx';
import { Caption } from './Caption.tsx';
import { linkedLesson } from './linked.ts';
import { Shown } from './Shown.tsx';

/** Names the hidden parameters that differ from those that the stop was written with, or that its text mentions. */
function FixedByLink({ stop }: { stop: Stop }) {
  const words = `${stop.caption} ${stop.question ?? ''}`.toLowerCase();
  const written = settingsOf(stop.state);
  const fixed = catalogue.value.parameters.filter(
    ({ name, label }) =>
      page.isHidden(name) &&
      (name in written ? written[name] !== page.parameter(name) : words.includes(`the ${label.toLowerCase()} `)),
  );
  if (fixed.length === 0) return null;
  const settings = fixed.map(({ name, label, default: usual }) => `${label} at ${page.parameter(name) ?? usual}`);
  return (
    <p class="hint">
      This link fixes {new Intl.ListFormat('en').format(settings)}, so the figure may differ from the text.
    </p>
  );
}

function Words({ stop, isActive }: { stop: Stop; isActive: boolean }) {
  const needs = isActive ? stop.needs : undefined;
  const used = useAnswer('values', needs && {}, { about: { model: page.stepsModel } }).value?.read;
  if (needs && used && !used.includes(needs[0])) return <Caption text={needs[1]} />;
  // A stop's own dials are those that its question asks for.
  const isAskable = !read(stop.state, 'dials').some(page.isHidden);
  return (
    <>
      <Caption text={stop.caption} isLive={isActive} />
      {isActive && <FixedByLink stop={stop} />}
      {stop.question && isAskable && (
        <div class="question">
          <Caption text={stop.question} isLive={isActive} />
          {stop.answer && (
            <details>
              <summary>Show the answer</summary>
              <Caption text={stop.answer} isLive={isActive} />
            </details>
          )}
        </div>
      )}
    </>
  );
}

/** Its children are the shell's controls for the bar. */
export default function Player({ children }: { children: ComponentChildren }) {
  const { title, stops = [] } = linkedLesson.value ?? {};
  const asked = page.route.tour ?? 0;
  const isComplete = page.route.stop === asked;
  const number = Math.min(stops.length, Math.max(1, asked));
  const stop = stops[number - 1];
  const isEntered = isComplete && asked === number;
  const isReady = page.collection !== undefined && catalogue.value.models.length > 0;
  useLayoutEffect(() => {
    if (!stop || page.route.tour === undefined) return;
    if (!isEntered) tab.dispatch((workspace) => completeStop(workspace, number, stop.state));
    // On other data, the page chooses in place of a user, tag or picture that is not there.
    else if (isReady) void attempt(() => dropUnknownSelections(page));
  }, [stop, asked, isEntered, isReady, page.collection?.id]);
  const leave = () => page.update({ tour: undefined });
  if (!stop) {
    return (
      <main>
        <p class="needed" role="alert">
          The lesson in this link is damaged. It may have been cut short when it was copied.
          <button type="button" onClick={leave}>
            Leave it
          </button>
        </p>
      </main>
    );
  }
  const goTo = (other: number, step: 'push' | 'replace') =>
    tab.dispatch((workspace) => enterStop(workspace, other, stops[other - 1]?.state ?? {}, stop.state), step);
  const dials = read(stop.state, 'dials');
  return (
    <>
      <Bar title={title} position={number} total={stops.length} onMove={(to) => goTo(to, 'push')} onFinish={leave}>
        {children}
        <button type="button" onClick={leave}>
          Leave
        </button>
      </Bar>
      <main>
        <Screens
          label="Lesson"
          screens={stops.map((one, index) => ({
            kicker: index === 0 && title,
            title: one.title,
            text: <Words stop={one} isActive={one === stop && isEntered} />,
          }))}
          active={number - 1}
          onScrolled={(index) => goTo(index + 1, 'replace')}
          isPresenting={page.route.stage === 'present'}
        >
          {isEntered && <Shown key={number} start={stop.state} dials={dials.length > 0 ? dials : undefined} />}
        </Screens>
      </main>
    </>
  );
}
