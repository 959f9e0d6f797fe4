/** The snippet that puts one panel, with a few dials, in a course's own page. */

import { useState } from 'preact/hooks';
import { CopyBox } from '../components/CopyBox.tsx';
import { change, unset } from '../route/fragment.ts';
import { useAnswer } from '../state/answers.ts';
import { page } from '../state/page.ts';
import { catalogue } from '../state/scene.ts';
import { panelsOnScreen } from './capture.ts';
import { useLink } from './links.tsx';

export function Embed() {
  const panels = panelsOnScreen();
  const [panel, setPanel] = useState(panels[0]?.[0]);
  const [dials, setDials] = useState<string[]>([]);
  const read = useAnswer('values', { models: [...new Set([page.route.model, page.stepsModel])] }).value?.read ?? [];
  const src = useLink(
    change(page.fragment, { ...unset('tour', 'stop', 'lesson', 'picture', 'hidden'), stage: 'embed', panel, dials }),
  );
  if (panels.length === 0) return null;
  const title = `TFC Workbench: ${panels.find(([id]) => id === panel)?.[1]}`;
  const frame = document.implementation.createHTMLDocument().createElement('iframe');
  for (const [name, value] of Object.entries({
    src,
    title,
    width: '900',
    height: '500',
    loading: 'lazy',
    frameborder: '0',
  }))
    frame.setAttribute(name, value);
  return (
    <details>
      <summary>Embed one panel in your own page</summary>
      <label class="stacked">
        Panel
        <select value={panel} onChange={(event) => setPanel(event.currentTarget.value)}>
          {panels.map(([id, name]) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <fieldset class="checks">
        <legend>Dials beside it</legend>
        {catalogue.value.parameters
          .filter(({ name }) => read.includes(name))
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
      <CopyBox label="Snippet" action="Copy the snippet" text={frame.outerHTML} />
    </details>
  );
}
