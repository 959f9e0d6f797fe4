/** Plays a lesson in the story's form: the stops' text scrolls beside one figure. */
import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { read, settingsOf } from '../route/fragment.ts';
import { assignmentOf, isQuestion, type Stop } from '../route/lesson.ts';
import { attempt } from '../state/activity.ts';
import { useAnswer } from '../state/answers.ts';
import { dropUnknownSelections } from '../state/editing.ts';
import { page, tab, tables } from '../state/page.ts';
import { catalogue } from '../state/scene.ts';
import { Screens } from '../story/Screens.tsx';
import { currentRespondent, ownerOf } from '../workspace/homework.ts';
import { completeStop, enterStop } from '../workspace/playing.ts';
import { Bar } from './Bar.tsx';
import { Caption } from './Caption.tsx';
import { AnswerForm } from './homework/AnswerForm.tsx';
import { CoveredForClass, CoveredForStudent } from './homework/Covered.tsx';
import { HandingIn, Review } from './homework/HandingIn.tsx';
import { AskName } from './homework/Respondent.tsx';
import { linked } from './linked.ts';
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

function FoldedAnswer({ stop, isActive }: { stop: Stop; isActive: boolean }) {
  if (!stop.answer) return null;
  return (
    <details>
      <summary>Show the answer</summary>
      <Caption text={stop.answer} isLive={isActive} />
    </details>
  );
}

/** Its children are a homework question's form, which takes the place of the folded answer. */
function Words({ stop, isActive, children }: { stop: Stop; isActive: boolean; children: ComponentChildren }) {
  const needs = isActive && !children ? stop.needs : undefined;
  const used = useAnswer('values', needs && {}, { about: { model: page.stepsModel } }).value?.read;
  if (needs && used && !used.includes(needs[0])) return <Caption text={needs[1]} />;
  // A stop's own dials are those that its question asks for.
  const isAskable = isQuestion(stop) || !read(stop.state, 'dials').some(page.isHidden);
  return (
    <>
      <Caption text={stop.caption} isLive={isActive} />
      {isActive && <FixedByLink stop={stop} />}
      {stop.question && isAskable && (
        <div class="question">
          <Caption text={stop.question} isLive={isActive} />
          {!children && <FoldedAnswer stop={stop} isActive={isActive} />}
        </div>
      )}
      {children && <div class="homework">{children}</div>}
    </>
  );
}

/** The screen that follows an assignment's stops. */
const HAND_IN: Stop = {
  title: 'Hand in',
  caption:
    'Save the file, and send it as your teacher asks. It holds your name and these answers. If you hand in again, only the latest counts.',
  state: {},
};

/** Its children are the shell's controls for the bar. */
export default function Player({ children }: { children: ComponentChildren }) {
  const { lesson, refusal } = linked.value;
  const isPresenting = page.route.stage === 'present';
  // A projector shows nobody's answers.
  const assignment = lesson && !isPresenting ? assignmentOf(lesson) : undefined;
  const student = assignment && currentRespondent(tables.value, ownerOf(assignment));
  const stops = assignment ? [...assignment.stops, HAND_IN] : (lesson?.stops ?? []);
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
  if (!lesson || !stop) {
    return (
      <main>
        <p class="needed" role="alert">
          {refusal}
          <button type="button" onClick={leave}>
            Leave it
          </button>
        </p>
      </main>
    );
  }
  const goTo = (other: number, step: 'push' | 'replace') =>
    tab.dispatch((workspace) => enterStop(workspace, other, stops[other - 1]?.state ?? {}, stop.state), step);
  const formOf = (one: Stop) => {
    if (!assignment || !(isQuestion(one) || one === HAND_IN)) return null;
    if (!student) return <AskName assignment={assignment} />;
    if (!isQuestion(one)) return <HandingIn assignment={assignment} student={student} />;
    return (
      <AnswerForm student={student} asked={one} onCommit={() => one !== stop && goTo(stops.indexOf(one) + 1, 'push')}>
        <FoldedAnswer stop={one} isActive={one === stop && isEntered} />
      </AnswerForm>
    );
  };
  const stage = () => {
    const dials = read(stop.state, 'dials');
    const figure = <Shown key={number} start={stop.state} dials={dials.length > 0 ? dials : undefined} />;
    if (stop === HAND_IN) return assignment && student && <Review assignment={assignment} student={student} />;
    if (!isQuestion(stop)) return figure;
    if (!assignment) return <CoveredForClass key={number}>{figure}</CoveredForClass>;
    return (
      <CoveredForStudent key={`${assignment.id} ${number}`} student={student} asked={stop}>
        {figure}
      </CoveredForStudent>
    );
  };
  return (
    <>
      <Bar
        title={lesson.title}
        position={number}
        total={stops.length}
        onMove={(to) => goTo(to, 'push')}
        onFinish={assignment ? undefined : leave}
      >
        {children}
        <button type="button" onClick={leave}>
          Leave
        </button>
      </Bar>
      <main>
        {/* Another student’s forms have other heights, so the stop is scrolled into view again. */}
        <Screens
          key={student?.id}
          label="Lesson"
          screens={stops.map((one, index) => ({
            kicker:
              assignment && isQuestion(one)
                ? `Question ${assignment.questions.indexOf(one) + 1}`
                : index === 0 && lesson.title,
            title: one.title,
            text: (
              <Words stop={one} isActive={one === stop && isEntered}>
                {formOf(one)}
              </Words>
            ),
          }))}
          active={number - 1}
          onScrolled={(index) => goTo(index + 1, 'replace')}
          isPresenting={isPresenting}
        >
          {isEntered && stage()}
        </Screens>
      </main>
    </>
  );
}
