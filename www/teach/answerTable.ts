/** Arranges handed-in answers by student and question. */
import { csvFormatRows } from 'd3';
import type { Assignment } from '../route/lesson.ts';
import type { Submission, SubmittedAnswer } from '../workspace/tables.ts';

export interface Column {
  /** The id of the stop. */
  id: string;
  heading: string;
  question: string;
}

/** The assignment's questions, followed by any that students answered in another version of it. */
export function columnsOf({ questions }: Assignment, students: Submission[]): Column[] {
  const columns = new Map<string, Column>(
    questions.map(({ id, title, question }, index) => [id, { id, heading: `${index + 1}. ${title}`, question }]),
  );
  for (const { stop: id, question } of students.flatMap(({ answers }) => answers))
    if (!columns.has(id)) columns.set(id, { id, heading: 'Not in this version', question });
  return [...columns.values()];
}

export const answerIn = ({ answers }: Submission, { id }: Column): SubmittedAnswer | undefined =>
  answers.find(({ stop }) => stop === id);

/** An apostrophe keeps a formula from running. In many countries a spreadsheet also starts a cell at a semicolon. */
const asText = (cell: string) => cell.replace(/^(?=['\s]*[=+\-@])|(?<=;)(?="?[=+\-@])/g, "'");

const HEADER = ['student', 'question', 'wording', 'prediction', 'explanation', 'settings', 'result', 'last_changed'];

/** One row for each student and question. The byte order mark tells Excel that the file is UTF-8. */
export function answersCsv(columns: Column[], students: Submission[]): string {
  const rows = students.flatMap((student) =>
    columns.map((column) => {
      const { question = column.question, prediction, explanation, settings, result } = answerIn(student, column) ?? {};
      const cells = [student.name, column.heading, question, prediction, explanation, settings, result];
      return [...cells.map((cell) => asText(cell ?? '')), new Date(student.time).toISOString()];
    }),
  );
  return `\ufeff${csvFormatRows([HEADER, ...rows])}\n`;
}
