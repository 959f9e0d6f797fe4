/** The dialogs in which the reader asks about a table rather than guess. */
import { useState } from 'preact/hooks';
import { Dialog } from '../components/Dialog.tsx';
import { Scroller } from '../components/Scroller.tsx';
import type { Choice, ReadOptions, Role, TableQuestion } from '../pkg/reader/tfc.js';

interface Props<Kind> {
  question: TableQuestion & { kind: Kind };
  reply(options: ReadOptions): void;
}

const ROLES: Partial<Record<Role, string>> = {
  ignore: 'Not used',
  user: 'User',
  tag: 'One tag',
  tags: 'Tags, with commas',
  words: 'Tags, with spaces',
  image: 'Image',
  picture: 'Tags for the picture in the heading',
  class: 'Class',
  album: 'The user’s album',
  expert: 'Expert (yes or no)',
  title: 'Title',
  'tag-id': 'Tag id',
  time: 'Time',
  day: 'Day',
  month: 'Month',
  year: 'Year',
  feature: 'Feature',
};

const LIST_ROLES: Partial<Record<Role, string>> = {
  ignore: 'Not used',
  user: 'User',
  tag: 'Tag',
  image: 'Image',
  rank: 'Rank (lowest first)',
  score: 'Score (highest first)',
  split: 'Split',
  model: 'Model',
};

const ROWS_ABOVE = 3;
const ROWS_BELOW = 7;

interface RepliesProps {
  file: string;
  label: string;
  onAccept(): void;
  reply(options: ReadOptions): void;
}

function Replies({ file, label, onAccept, reply }: RepliesProps) {
  return (
    <div class="row">
      <button type="button" class="primary" onClick={onAccept}>
        {label}
      </button>
      <button type="button" onClick={() => reply({ choices: [{ file, skip: true }] })}>
        Leave this {/\.zip$/i.test(file) ? 'zip' : 'table'} out
      </button>
    </div>
  );
}

function Columns({ question, reply }: Props<'columns'>) {
  const { file, reason, preview, headerLine: guessedLine, guess, isOfLists } = question;
  const [columns, setColumns] = useState(guess);
  const [headerLine, setHeaderLine] = useState(guessedLine);
  const choice: Choice = { file, columns, headerLine };
  const assign = (column: number, role: Role) => {
    // Pictures and features take dozens of columns, so the unused ones to the right follow.
    const repeats = role === 'picture' || role === 'feature';
    const follows = (old: Role, index: number) => repeats && index > column && old === 'ignore';
    setColumns(columns.map((old, index) => (index === column || follows(old, index) ? role : old)));
  };
  const header = preview.findIndex(([line]) => line === headerLine);
  const shown = preview.slice(Math.max(0, header - ROWS_ABOVE), header + 1 + ROWS_BELOW);
  return (
    <>
      <p>{reason} Check what each column holds.</p>
      <Scroller label={`The first rows of ${file}`}>
        <table class="preview">
          <thead>
            <tr>
              <th scope="col">Line</th>
              {columns.map((role, column) => (
                <th key={column} scope="col">
                  <select
                    aria-label={`Column ${column + 1}`}
                    value={role}
                    onChange={(event) => assign(column, event.currentTarget.value as Role)}
                  >
                    {Object.entries(isOfLists ? LIST_ROLES : ROLES).map(([value, label]) => (
                      <option key={value} value={value}>
                        {label}
                      </option>
                    ))}
                  </select>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map(([line, cells]) => (
              <tr key={line} class={line < headerLine ? 'above' : line === headerLine ? 'heading' : undefined}>
                <th scope="row">{line}</th>
                {columns.map((_, column) => (
                  <td key={column}>{cells[column]}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <p>
        <label>
          Column names are{' '}
          <select value={headerLine} onChange={(event) => setHeaderLine(Number(event.currentTarget.value))}>
            <option value={0}>not in the table</option>
            {preview.map(([line, cells]) => (
              <option key={line} value={line}>
                on line {line}: {cells.filter(Boolean).join(', ').slice(0, 30)}
              </option>
            ))}
          </select>
        </label>
      </p>
      <Replies file={file} label="Read it this way" onAccept={() => reply({ choices: [choice] })} reply={reply} />
    </>
  );
}

function Encoding({ question: { file, line, readings }, reply }: Props<'encoding'>) {
  const [encoding, setEncoding] = useState(readings[0]?.[0]);
  return (
    <>
      <fieldset class="readings">
        <legend>
          {line ? `Line ${line} is` : 'The names in this zip are'} not UTF-8 text. Which of these reads correctly?
        </legend>
        {readings.map(([name, text]) => (
          <label key={name}>
            <input type="radio" name="encoding" checked={name === encoding} onChange={() => setEncoding(name)} />
            <span>{text}</span> <small>{name}</small>
          </label>
        ))}
      </fieldset>
      <Replies
        file={file}
        label="Read it this way"
        onAccept={() => reply({ choices: [{ file, encoding }] })}
        reply={reply}
      />
    </>
  );
}

function DateOrder({ question: { file, heading, example, readings }, reply }: Props<'dateOrder'>) {
  const [dateOrder, setDateOrder] = useState(readings[0]?.[0]);
  const [isForAll, setForAll] = useState(false);
  const answer = (choice: Choice) => reply({ choices: [isForAll ? choice : { ...choice, file }] });
  return (
    <>
      <p>The dates in the column “{heading}” can be read in more than one way.</p>
      <fieldset class="readings">
        <legend>Which day is {example}?</legend>
        {readings.map(([order, day]) => (
          <label key={order}>
            <input type="radio" name="date-order" checked={order === dateOrder} onChange={() => setDateOrder(order)} />
            <span>{day}</span> <small>{order.replace('-', ' ')}</small>
          </label>
        ))}
      </fieldset>
      <p>
        <label>
          <input type="checkbox" checked={isForAll} onChange={(event) => setForAll(event.currentTarget.checked)} /> Use
          this answer for any other table with such dates
        </label>
      </p>
      <div class="row">
        <button type="button" class="primary" onClick={() => answer({ dateOrder })}>
          Read it this way
        </button>
        <button type="button" onClick={() => answer({ dateOrder: 'none' })}>
          Leave the times out
        </button>
      </div>
    </>
  );
}

function User({ question: { file, offered, otherwise }, reply }: Props<'user'>) {
  const [isAssigning, setAssigning] = useState(false);
  if (isAssigning && otherwise.kind === 'columns') return <Columns question={otherwise} reply={reply} />;
  return (
    <>
      <p>
        No column names the user. If each such table is one person’s work, its file can name them: here, “{offered}”. In
        a form, each row is then a user. If a column does name the user,{' '}
        <button type="button" class="link" onClick={() => setAssigning(true)}>
          assign the columns
        </button>
        .
      </p>
      <Replies
        file={file}
        label="Name users after their files"
        onAccept={() => reply({ userFromFileName: true })}
        reply={reply}
      />
    </>
  );
}

export interface Asking {
  question: TableQuestion;
  reply(options: ReadOptions): void;
}

export function QuestionDialog({ question, reply, onClose }: Asking & { onClose(): void }) {
  return (
    <Dialog
      title={`A question about ${question.file}`}
      onClose={onClose}
      wide={question.kind === 'columns' && question.guess.length > 3}
    >
      {question.kind === 'columns' && <Columns question={question} reply={reply} />}
      {question.kind === 'encoding' && <Encoding question={question} reply={reply} />}
      {question.kind === 'dateOrder' && <DateOrder question={question} reply={reply} />}
      {question.kind === 'user' && <User question={question} reply={reply} />}
    </Dialog>
  );
}
