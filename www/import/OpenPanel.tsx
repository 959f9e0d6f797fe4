import { isKept, page } from '../state/page.ts';
import type { Chosen } from './chosen.ts';
import { addTo } from './importing.ts';
import { Picker } from './Picker.tsx';
import { Report } from './Report.tsx';

function Template() {
  return (
    <a href="toy.zip" download="template.zip">
      Download a small template
    </a>
  );
}

/** The Data view's part for opening files and reading their report. */
export function OpenPanel() {
  const own = page.collection;
  if (!own?.content) {
    return (
      <section class="panel">
        <h2>Bring your own</h2>
        <p>
          Drop a folder or a zip anywhere on this page, or choose Open files in the menu at the top. It needs a table
          (CSV or .xlsx) with the columns <code>user</code>, <code>tag</code> and <code>image</code>; pictures and their
          classes are optional. Separate tables from several students are merged, and pictures that come without a table
          can be tagged here. <Template />.
        </p>
      </section>
    );
  }
  const add = (chosen: Chosen) => addTo(own.id, chosen);
  return (
    <section class="panel">
      <h2>What was read</h2>
      <Report id={own.id} report={own.content.report} />
      <div class="row">
        <Picker label="Add pictures or tables" testId="add-files" onChosen={add} />
        <Picker label="Add a folder" testId="add-folder" folder onChosen={add} />
      </div>
      <p class="hint">
        {isKept(own.id)
          ? 'This browser keeps the collection, with thumbnails only, until you choose Forget.'
          : 'This browser is not keeping the collection. Save project writes it to a file.'}{' '}
        <Template />.
      </p>
    </section>
  );
}
