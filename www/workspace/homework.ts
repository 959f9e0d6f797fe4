/**
 * Students' answers to an assignment, on their own device.
 *
 * Each part of an answer is a row, so a tab that records a result cannot overwrite what another tab is typing.
 */
import { isEqual } from '../route/fragment.ts';
import type { Assignment, Question } from '../route/lesson.ts';
import { type Answer, liveRows, type Run, type Submission, type Tables, type Values, valueAt } from './tables.ts';
import { newId, put, remove, removeRows, type Workspace } from './workspace.ts';

/** The owner of an assignment's answers and hand-ins. It is not the draft's id, so removing the draft keeps them. */
export const ownerOf = ({ id }: Pick<Assignment, 'id'>): string => `homework ${id}`;

export interface Respondent {
  /** The owner of the assignment's rows. */
  owner: string;
  id: string;
  name: string;
}

/** The preference that holds the id of the student who is answering. */
const CURRENT = 'respondent';

export const respondentsOf = ({ respondent }: Tables, owner: string): Respondent[] =>
  liveRows(respondent, owner).map(({ id, value }) => ({ owner, id, name: value.name }));

export const currentRespondent = (tables: Tables, owner: string): Respondent | undefined =>
  respondentsOf(tables, owner).find(({ id }) => id === valueAt(tables, 'preference', owner, CURRENT));

/** Without an id, the device is free for the next student. */
export const switchRespondent = (workspace: Workspace, owner: string, id?: string): Workspace =>
  id ? put(workspace, 'preference', owner, CURRENT, id) : remove(workspace, 'preference', owner, CURRENT);

export const nameRespondent = (workspace: Workspace, { owner, id, name }: Respondent): Workspace =>
  put(workspace, 'respondent', owner, id, { name, time: workspace.time });

export function addRespondent(workspace: Workspace, owner: string, name: string): Workspace {
  if (currentRespondent(workspace.tables, owner)) return workspace;
  const id = newId(workspace, 'respondent');
  return switchRespondent(nameRespondent(workspace, { owner, id, name }), owner, id);
}

const rowsOf = ({ answer }: Tables, { owner, id }: Respondent) =>
  liveRows(answer, owner).filter((row) => row.id.startsWith(`${id} `));

export const removeRespondent = (workspace: Workspace, student: Respondent): Workspace =>
  remove(removeRows(workspace, rowsOf(workspace.tables, student)), 'respondent', student.owner, student.id);

type Part = 'draft' | 'prediction' | 'explanation' | 'run';
const rowId = ({ id }: Respondent, stop: string, part: Part) => `${id} ${stop} ${part}`;

export function answerOf(tables: Tables, student: Respondent, stop: string): Answer {
  const part = (name: Part) => valueAt(tables, 'answer', student.owner, rowId(student, stop, name))?.part;
  // The committed prediction comes last, so that its wording of the question counts.
  return { ...part('draft'), ...part('explanation'), ...part('run'), ...part('prediction') };
}

function write(workspace: Workspace, student: Respondent, stop: string, name: Part, part: Answer): Workspace {
  const value: Values['answer'] = { stop, time: workspace.time, part };
  return put(workspace, 'answer', student.owner, rowId(student, stop, name), value);
}

export const typePrediction = (workspace: Workspace, student: Respondent, { id, question }: Question, draft: string) =>
  write(workspace, student, id, 'draft', { question, draft });

/** A prediction that is already committed stays as it is. */
export function commitPrediction(workspace: Workspace, student: Respondent, { id, question }: Question): Workspace {
  const { draft = '', prediction } = answerOf(workspace.tables, student, id);
  if (prediction !== undefined || draft.trim() === '') return workspace;
  return write(workspace, student, id, 'prediction', { question, prediction: draft });
}

/** Makes a prediction a draft again, but only if the teacher has changed the question since. */
export function reopenPrediction(workspace: Workspace, student: Respondent, asked: Question): Workspace {
  const { question, prediction } = answerOf(workspace.tables, student, asked.id);
  if (prediction === undefined || question === asked.question) return workspace;
  const reopened = remove(workspace, 'answer', student.owner, rowId(student, asked.id, 'prediction'));
  return typePrediction(reopened, student, asked, prediction);
}

export const typeExplanation = (workspace: Workspace, student: Respondent, { id }: Question, explanation: string) =>
  write(workspace, student, id, 'explanation', { explanation });

/**
 * Only a change that the student made replaces a run of other settings, so an idle tab cannot undo another's work.
 * A result that has yet to arrive does not erase the known result of the same settings.
 */
export function recordRun(workspace: Workspace, student: Respondent, { id }: Question, run: Run, isChanged: boolean) {
  const known = answerOf(workspace.tables, student, id).run;
  if (known?.start === run.start) {
    const isSameState = isEqual(known.state, run.state);
    const isKnown = known.settings === run.settings && [known.result, ''].includes(run.result);
    if (isSameState ? isKnown : !isChanged) return workspace;
  }
  return write(workspace, student, id, 'run', { run });
}

/** It also holds answers to questions that only another version of the assignment asks. */
export function submissionOf(tables: Tables, student: Respondent, { id: assignment, title }: Assignment): Submission {
  const { owner, id, name } = student;
  const rows = rowsOf(tables, student).map(({ value }) => value);
  const answers = [...new Set(rows.map(({ stop }) => stop))].flatMap((stop) => {
    const answer = answerOf(tables, student, stop);
    const { question = '', draft = '', prediction = draft, explanation = '', run } = answer;
    const { settings = '', result = '' } = answer.prediction
      ? (run ?? {})
      : { result: 'The prediction was never committed.' };
    return prediction || explanation ? { stop, question, prediction, explanation, settings, result } : [];
  });
  const time = Math.max(valueAt(tables, 'respondent', owner, id)?.time ?? 0, ...rows.map((row) => row.time));
  return { id, time, name, assignment, title, answers };
}
