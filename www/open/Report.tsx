import { useState } from 'preact/hooks';
import { count, plural } from '../components/format.ts';
import type { Note, ReadReport, TableReport } from '../pkg/reader/tfc.js';
import type { Own } from '../state/own.ts';
import { Picker } from './Picker.tsx';
import { reviewing, revise } from './revise.ts';
import { addFiles, openFiles } from './session.ts';

export function Notes({ report }: { report: ReadReport }) {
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

function Tables({ own }: { own: Own }) {
  /** The table to change, once its files have been chosen again. */
  const [wanted, setWanted] = useState<string>();
  const row = (file: string, reading: string) => (
    <li>
      <span>
        <b>{file}</b>: {reading}
      </span>
      <button
        type="button"
        aria-label={`Change how ${file} is read`}
        onClick={() => setWanted(revise(own, file) ? undefined : file)}
      >
        Change
      </button>
      {wanted === file && (
        <div class="row again" role="status">
          <span>The page keeps the rows, not your files. To change this, open all of them again.</span>
          {[false, true].map((folder) => (
            <Picker
              key={folder}
              label={folder ? 'Choose the folder' : 'Choose the files'}
              testId={folder ? 'reopen-folder' : 'reopen-files'}
              folder={folder}
              onChosen={(chosen) => {
                setWanted(undefined);
                return openFiles(chosen, undefined, reviewing(file));
              }}
            />
          ))}
        </div>
      )}
    </li>
  );
  return (
    <ul class="tables" aria-label="How each table was read">
      {own.report.tables.map((table) =>
        row(table.file, `${plural(table.rows, 'row')}, ${count(table.dropped)} dropped; ${howRead(table)}`),
      )}
      {own.report.leftOut?.map((file) => row(file, 'not read'))}
    </ul>
  );
}

export function Report({ own }: { own: Own }) {
  const { report } = own;
  const totals = [plural(report.users, 'user'), plural(report.tags, 'tag'), plural(report.images, 'image')];
  const nothing = { name: own.name, paths: [], files: [] };
  return (
    <div class="read-report">
      <p>
        {plural(report.taggings, 'tagging')}, {totals.join(', ')}, with {plural(report.pictures, 'picture')} and{' '}
        {plural(report.classes, 'class', 'classes')}, before cleaning.
      </p>
      <Tables own={own} />
      <Notes report={report} />
      {typeof report.folderClasses === 'boolean' && (
        <label>
          <input
            type="checkbox"
            checked={report.folderClasses}
            onChange={(event) => addFiles(nothing, own, !event.currentTarget.checked)}
          />{' '}
          Take classes from the pictures’ sub-folders
        </label>
      )}
    </div>
  );
}
