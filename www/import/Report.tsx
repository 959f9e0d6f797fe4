import { useState } from 'preact/hooks';
import { count, plural } from '../components/format.ts';
import type { Note, ReadReport, TableReport } from '../pkg/reader/tfc.js';
import type { Chosen } from './chosen.ts';
import { addTo, filesWith } from './importing.ts';
import { Picker } from './Picker.tsx';

function Notes({ report }: { report: ReadReport }) {
  const notes = [...report.fileNotes, ...report.matchNotes].sort((a, b) => Number(b.warning) - Number(a.warning));
  const item = ({ warning, text, count: times, examples }: Note) => (
    <details class={warning ? 'finding warning' : 'finding'} open={warning && times <= 5}>
      <summary>
        {warning && <b>Warning: </b>}
        {text} ({count(times)})
      </summary>
      <ul>
        {examples.map((example) => (
          <li key={example}>{example}</li>
        ))}
        {times > examples.length && <li>and {count(times - examples.length)} more</li>}
      </ul>
    </details>
  );
  return <>{notes.map(item)}</>;
}

function howRead({ columns, headerLine }: TableReport): string {
  const pictures = columns.filter(([, role]) => role === 'picture').length;
  const features = columns.filter(([, role]) => role === 'feature').length;
  const used = columns.filter(([, role]) => !['ignore', 'picture', 'feature'].includes(role));
  const named = used.map(([heading, role]) => (heading === role ? role : `${heading} as ${role}`));
  const counted = (number: number, name: string) => (number > 0 ? [plural(number, name)] : []);
  const roles = [...named, ...counted(pictures, 'picture column'), ...counted(features, 'feature column')].join(', ');
  if (typeof headerLine !== 'number') return roles;
  return `${roles}; ${headerLine === 0 ? 'no header' : `header on line\u00A0${headerLine}`}`;
}

interface Props {
  id: string;
  report: ReadReport;
}

function Tables({ id, report }: Props) {
  /** The table to change, once its files have been chosen again. */
  const [wanted, setWanted] = useState<string>();
  const review = (file: string, chosen: Chosen | undefined) => {
    setWanted(chosen ? undefined : file);
    if (chosen) void addTo(id, chosen, { choices: [{ file, review: true }] });
  };
  const row = (file: string, reading: string) => (
    <li>
      <span>
        <b>{file}</b>: {reading}
      </span>
      <button type="button" aria-label={`Change how ${file} is read`} onClick={() => review(file, filesWith(id, file))}>
        Change
      </button>
      {wanted === file && (
        <div class="row again" role="status">
          <span>The page keeps only the columns that it uses, so choose this file again. Your other work stays.</span>
          {[false, true].map((folder) => (
            <Picker
              key={folder}
              label={folder ? 'Choose the folder' : 'Choose the file'}
              testId={folder ? 'reopen-folder' : 'reopen-files'}
              folder={folder}
              onChosen={(chosen) => review(file, chosen)}
            />
          ))}
        </div>
      )}
    </li>
  );
  return (
    <ul class="tables" aria-label="How each table was read">
      {report.tables.map((table) =>
        row(table.file, `${plural(table.rows, 'row')}, ${count(table.dropped)} dropped; ${howRead(table)}`),
      )}
      {report.leftOut?.map((file) => row(file, 'not read'))}
    </ul>
  );
}

export function Report({ id, report }: Props) {
  const totals = [plural(report.users, 'user'), plural(report.tags, 'tag'), plural(report.images, 'image')];
  const nothing = { name: '', paths: [], files: [] };
  return (
    <div class="read-report">
      <p>
        {plural(report.taggings, 'tagging')}, {totals.join(', ')}, with {plural(report.pictures, 'picture')} and{' '}
        {plural(report.classes, 'class', 'classes')}, before cleaning.
      </p>
      <Tables id={id} report={report} />
      <Notes report={report} />
      {typeof report.folderClasses === 'boolean' && (
        <label>
          <input
            type="checkbox"
            checked={report.folderClasses}
            onChange={(event) => addTo(id, nothing, { noFolderClasses: !event.currentTarget.checked })}
          />{' '}
          Take classes from the pictures’ sub-folders
        </label>
      )}
    </div>
  );
}
