/** The snippet that puts one figure, with a few dials, in a course's own page. */

import { useState } from 'preact/hooks';
import { CopyBox } from '../components/CopyBox.tsx';
import { useFigureModels } from '../components/Figure.tsx';
import { change, unset } from '../route/fragment.ts';
import { useAnswer } from '../state/answers.ts';
import { page } from '../state/page.ts';
import { catalogue } from '../state/scene.ts';
import { figureNamedBy, useFigures } from '../views/figures.ts';
import { useLink } from './links.tsx';

export function Embed() {
  const figures = useFigures(page.fragment) ?? {};
  const [chosen, setPanel] = useState<string>();
  const panel = chosen ?? figureNamedBy(page.fragment, figures);
  const figure = figures[panel ?? ''];
  const [checked, setDials] = useState<string[]>([]);
  const read = useAnswer('values', { models: useFigureModels() }).value?.read ?? [];
  const offered = figure?.dials.filter((name) => read.includes(name)) ?? [];
  const dials = checked.filter((name) => offered.includes(name));
  const src = useLink(
    change(page.fragment, { ...unset('tour', 'stop', 'lesson', 'picture', 'hidden'), stage: 'embed', panel, dials }),
  );
  if (!figure) return null;
  const title = `TFC Workbench: ${figure.title}`;
  const frame = document.implementation.createHTMLDocument().createElement('iframe');
  for (const [name, value] of Object.entries({
    src,
    title,
    width: '100%',
    height: '540',
    loading: 'lazy',
    frameborder: '0',
  }))
    frame.setAttribute(name, value);
  return (
    <details>
      <summary>Embed one figure in your own page</summary>
      <label class="stacked">
        Figure
        <select value={panel} onChange={(event) => setPanel(event.currentTarget.value)}>
          {Object.entries(figures).map(([id, { title: name }]) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </label>
      {offered.length > 0 && (
        <fieldset class="checks">
          <legend>Dials below it</legend>
          {catalogue.value.parameters
            .filter(({ name }) => offered.includes(name))
            .map(({ name, label }) => (
              <label key={name}>
                <input
                  type="checkbox"
                  checked={dials.includes(name)}
                  onChange={() =>
                    setDials(dials.includes(name) ? dials.filter((other) => other !== name) : [...dials, name])
                  }
                />
                {label}
              </label>
            ))}
        </fieldset>
      )}
      <CopyBox label="Snippet" action="Copy the snippet" text={frame.outerHTML} />
    </details>
  );
}
