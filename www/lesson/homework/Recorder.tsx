/** Records the settings and the result that a student reaches at a question, and restores them on their return. */
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { forgetTrail } from '../../components/Gauge.tsx';
import type { LabOffer } from '../../pkg/model/tfc.js';
import { type Fragment, hashOf, isEqual, only, patch } from '../../route/fragment.ts';
import type { Question } from '../../route/lesson.ts';
import { attempt } from '../../state/activity.ts';
import { dropUnknownSelections } from '../../state/editing.ts';
import { page, tab } from '../../state/page.ts';
import { hasCatalogue } from '../../state/scene.ts';
import { useOffer } from '../../views/lab/request.ts';
import { answerOf, type Respondent, recordRun } from '../../workspace/homework.ts';
import { resumeStop } from '../../workspace/playing.ts';
import { settingsInWords, useLabResult, useListResult, useRecallResult, useTopicsResult } from './results.ts';

interface Props {
  student: Respondent;
  asked: Question;
}

interface RecordProps extends Props {
  /** The state in which the figure opened. */
  resumed: Fragment;
}

const stateOnScreen = () => patch(only(page.fragment, 'view', 'collection', 'parameter'), { lesson: undefined });

function Record({ student, asked, resumed, useResult }: RecordProps & { useResult(): string }) {
  const run = { start: hashOf(asked.state), state: stateOnScreen(), settings: settingsInWords(), result: useResult() };
  const previous = useRef(resumed);
  useLayoutEffect(() => {
    const isChanged = !isEqual(previous.current, run.state);
    previous.current = run.state;
    tab.dispatch((workspace) => recordRun(workspace, student, asked, run, isChanged));
  }, [JSON.stringify(run)]);
  return null;
}

function RecordLab({ offer, ...props }: RecordProps & { offer: LabOffer }) {
  return <Record {...props} useResult={() => useLabResult(offer)} />;
}

/** Its key must change with the student and the question. */
export function Recorder(props: Props) {
  const { student, asked } = props;
  const [resumed, setResumed] = useState<Fragment>();
  useLayoutEffect(() => {
    // The gauge's earlier marks may be another student's.
    forgetTrail(page);
    tab.dispatch((workspace) => {
      const { run } = answerOf(workspace.tables, student, asked.id);
      // A run does not apply to a stop whose view the teacher has changed since.
      return resumeStop(workspace, asked.state, run?.start === hashOf(asked.state) ? run.state : undefined);
    });
    setResumed(stateOnScreen());
  }, []);
  const offer = useOffer().value;
  useLayoutEffect(() => void (offer && attempt(() => dropUnknownSelections(page))), [!offer]);
  if (!resumed || !offer || !hasCatalogue.value) return null;
  const { view, panel } = page.route;
  if (view === 'lab') return <RecordLab {...props} resumed={resumed} offer={offer} />;
  const showsTopics = view === 'topics' && !page.showsSoftStep;
  const useResult = panel === 'gauge' ? useRecallResult : showsTopics ? useTopicsResult : useListResult;
  return <Record key={useResult} {...props} resumed={resumed} useResult={useResult} />;
}
