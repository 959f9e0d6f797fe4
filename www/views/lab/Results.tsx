/** A study's panels, notes and exports. */

import type { ComponentChildren } from 'preact';
import { Disclosure } from '../../components/Disclosure.tsx';
import { download } from '../../components/download.ts';
import type { LabPanel } from '../../pkg/model/tfc.js';
import { page } from '../../state/page.ts';
import { modelNamed } from '../../state/scene.ts';
import { inWords, settingInWords } from '../../state/words.ts';
import { commandData, commandFiles } from './command.ts';
import { modelsOf } from './experiment.ts';
import { Ladder } from './Ladder.tsx';
import { Panel, type Shown } from './Panel.tsx';
import { useOffer } from './request.ts';
import { SaveResults } from './SaveResults.tsx';
import { chosenSlice, isSliced, Slices } from './Slices.tsx';
import { wordedPanel } from './worded.ts';

/** Sets the grid's model and the best cell's values for the whole page. */
function Apply({ view }: { view: Shown }) {
  const [model = page.route.model] = page.isHidden('model') ? [] : modelsOf(view.request.experiment);
  const protocols = useOffer().value?.protocols ?? [];
  const isOtherModel = model !== page.route.model;
  // Not `chooseModel`, which would unset parameters that the grid was run with.
  const switched = isOtherModel && { model: model === 'tfc' ? undefined : model, why: undefined };
  return view.best_settings.map(({ protocol, settings: best }) => {
    const isInUse = !isOtherModel && best.every(([name, value]) => page.parameter(name) === value);
    const title = protocols.find(([name]) => name === protocol)?.[1];
    return (
      <p key={protocol} class="apply">
        <span>
          {view.best_settings.length > 1 ? `Under “${title}”, the` : 'The'} best cell has{' '}
          {best.map(settingInWords).join(' and ')}.
        </span>
        <button
          type="button"
          class={isInUse ? undefined : 'primary'}
          aria-disabled={isInUse}
          onClick={() => page.update({ parameters: Object.fromEntries(best), ...switched })}
        >
          {isInUse ? 'These settings are in use' : 'Apply these settings'}
          {isOtherModel && ` and switch to ${modelNamed(model)?.title}`}
        </button>
      </p>
    );
  });
}

function Repeat({ view }: { view: Shown }) {
  const { words, needs } = commandData(view.request);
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
          'In this page MobileNet sees thumbnails. Given your files, tfc would show it the originals, and the figures could differ. To get the same figures, choose Save project and run the command in that file’s folder.'}
        {needs === 'project' &&
          'No command combines your files exactly as they were combined here, so choose Save project and run the command in that file’s folder.'}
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
    </section>
  );
}

/** Its children stand beside the menu that saves the results. */
export function Results({ view, children }: { view: Shown; children?: ComponentChildren }) {
  const isLadder = view.rungs.length > 0;
  // The claims and the rungs are worth reading before they are tested.
  const panels = view.progress.finished > 0 || view.claims.length > 0 || isLadder ? view.panels.map(wordedPanel) : [];
  // The ladder's summary describes its rungs too.
  const open = panels.filter((panel) => !panel.is_collapsed && panel.name !== 'rungs');
  const isSmall = open.length > 1 && open.every(({ charts }) => charts.length === 1);
  const slice = chosenSlice(panels);
  const isShown = (panel: LabPanel) =>
    !panel.is_collapsed ||
    (isSliced(panel)
      ? panel === slice && page.route.open.includes('lab-activity')
      : page.route.open.includes(`lab-${panel.name}`));
  return (
    <>
      <div class="results-bar">
        {children}
        {panels.length > 0 && <SaveResults view={view} panels={panels.filter(isShown)} />}
      </div>
      {view.refusals.map((refusal) => (
        <p key={refusal} class="note refusal">
          {inWords(refusal)}
        </p>
      ))}
      {view.notes.length > 0 && <p class="note">{view.notes.map(inWords).join(' ')}</p>}
      <div class={isSmall ? 'results small-multiples' : 'results'}>
        {open.map((panel) => (
          <section key={panel.name} data-panel={panel.name}>
            <h2>{panel.title}</h2>
            {isLadder ? <Ladder rungs={view.rungs} summary={panel} /> : <Panel panel={panel} view={view} />}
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
