/** A study's panels, notes and exports. */

import { Disclosure } from '../../components/Disclosure.tsx';
import { download } from '../../components/download.ts';
import { page } from '../../state/page.ts';
import { modelNamed } from '../../state/scene.ts';
import { commandData, commandFiles } from './command.ts';
import { modelsOf } from './experiment.ts';
import { Panel, type Shown } from './Panel.tsx';
import { isSliced, Slices } from './Slices.tsx';
import { saveTable } from './save.ts';

/** Sets the grid's model and the best cell's values for the whole page. */
function Apply({ view }: { view: Shown }) {
  const [model = page.route.model] = page.isHidden('model') ? [] : modelsOf(view.request.experiment);
  const isOtherModel = model !== page.route.model;
  // Not `chooseModel`, which would unset parameters that the grid was run with.
  const switched = isOtherModel && { model: model === 'tfc' ? undefined : model, why: undefined };
  return (
    <div class="row">
      {view.best_settings.map(({ protocol, settings: best }) => {
        const isInUse = !isOtherModel && best.every(([name, value]) => page.parameter(name) === value);
        const words = best.map((setting) => setting.join('=')).join(', ');
        return (
          <button
            key={protocol}
            type="button"
            class={isInUse ? undefined : 'primary'}
            aria-disabled={isInUse}
            onClick={() => page.update({ parameters: Object.fromEntries(best), ...switched })}
          >
            {isInUse ? 'In use:' : 'Apply'} {words}
            {isOtherModel && ` and switch to ${modelNamed(model)?.title}`}
            {view.best_settings.length > 1 && ` (${protocol})`}
          </button>
        );
      })}
    </div>
  );
}

function Repeat({ view }: { view: Shown }) {
  const { request, record } = view;
  const { words, needs } = commandData(request);
  const file = `tfc-${view.request.experiment.name}`;
  return (
    <section class="repeat">
      <h2>On the command line</h2>
      <code data-testid="command">{view.command}</code>
      <p class="hint">
        {needs === 'download' && (
          <>
            Run it where you have saved <a href={words[0]}>{words[0]}</a>.
          </>
        )}
        {needs === 'files' && 'Run it in the folder that you opened the data from.'}
        {needs === 'thumbnails' &&
          'Here MobileNet sees the pictures’ thumbnails. From your files, tfc would show it the originals, and the figures could differ. So choose Save project and run it beside that file.'}
        {needs === 'project' &&
          'No command reads your files just as they were put together here, so choose Save project and run it beside that file.'}
      </p>
      {commandFiles(view).map(({ name, text }) => (
        <p key={name} class="hint">
          It also needs this file in that folder:{' '}
          <button
            type="button"
            class="link"
            onClick={() => download(new Blob([text], { type: 'application/json' }), name)}
          >
            Save {name}
          </button>
        </p>
      ))}
      {view.progress.trials > 0 && view.progress.finished === view.progress.trials && (
        <div class="row">
          <button
            type="button"
            class="small"
            onClick={() => saveTable({ request, table: null, format: 'csv', record }, file)}
          >
            Save its output as CSV
          </button>
          <button
            type="button"
            class="small"
            onClick={() => saveTable({ request, table: null, format: 'latex', record }, file)}
          >
            Save every table as LaTeX
          </button>
        </div>
      )}
    </section>
  );
}

export function Results({ view }: { view: Shown }) {
  // The claims are worth reading before they are tested.
  const panels = view.progress.finished > 0 || view.claims.length > 0 ? view.panels : [];
  const open = panels.filter((panel) => !panel.is_collapsed);
  const isSmall = open.length > 1 && open.every(({ charts }) => charts.length === 1);
  return (
    <>
      {view.refusals.map((refusal) => (
        <p key={refusal} class="note refusal">
          {refusal}
        </p>
      ))}
      {view.notes.length > 0 && <p class="note">{view.notes.join(' ')}</p>}
      <div class={isSmall ? 'results small-multiples' : 'results'}>
        {open.map((panel) => (
          <section key={panel.name} data-panel={panel.name}>
            <h2>{panel.title}</h2>
            <Panel panel={panel} view={view} />
            {panel.name === 'best' && <Apply view={view} />}
          </section>
        ))}
      </div>
      <Slices panels={panels.filter(isSliced)} view={view} />
      {panels
        .filter((panel) => panel.is_collapsed && !isSliced(panel))
        .map((panel) => (
          <Disclosure key={panel.name} name={`lab-${panel.name}`} title={panel.title}>
            <Panel panel={panel} view={view} />
          </Disclosure>
        ))}
      <Repeat view={view} />
    </>
  );
}
