import { Controls } from '../../components/Controls.tsx';
import type { Family } from '../../pkg/model/tfc.js';
import { parseChanges } from '../../route/fragment.ts';
import { MAX_TOP } from '../../route/keys.ts';
import { catalogue, modelNamed, useScene } from '../../state/scene.ts';

export const FAMILIES: Record<Family, string> = {
  published: 'The paper’s models',
  tuned: 'All signals, blended',
  counting: 'Plain counting',
  neighbours: 'Similar users and pictures',
  factors: 'Hidden factors',
  graph: 'Spreading on a graph',
  content: 'Tags and looks',
};

export function ModelOptions() {
  return (
    <>
      {Object.entries(FAMILIES).map(([family, label]) => (
        <optgroup key={family} label={label}>
          {catalogue.value.models
            .filter((model) => model.family === family)
            .map(({ name, title }) => (
              <option key={name} value={name}>
                {title}
              </option>
            ))}
        </optgroup>
      ))}
    </>
  );
}

/** The model, a second one to compare it with, and what the lists leave out. */
export function ModelChoice({ other }: { other: string }) {
  const { chooseModel, isHidden, route, update } = useScene();
  if (isHidden('model')) return null;
  const shown = [route.model, other].filter(Boolean);
  const own = catalogue.value.parameters.filter(({ when }) => shown.some((name) => when.includes(`model=${name}`)));
  return (
    <>
      <section class="controls">
        <label class="control wide">
          Model
          <select value={route.model} onChange={(event) => chooseModel(event.currentTarget.value)}>
            <ModelOptions />
          </select>
        </label>
        <p class="hint">{modelNamed(route.model)?.about}</p>
        <label class="control wide">
          Compare with
          <select value={other} onChange={(event) => update({ compare: event.currentTarget.value })}>
            <option value="">nothing</option>
            <ModelOptions />
          </select>
        </label>
        {other && <p class="hint">{modelNamed(other)?.about}</p>}
        <label class="control wide">
          Choose among
          <select value={route.hide} onChange={(event) => update(parseChanges({ hide: event.currentTarget.value }))}>
            <option value="tagged">pictures new to the user</option>
            <option value="same-tag">those without this tag of theirs</option>
            <option value="none">all pictures</option>
            <option value="by-anyone">pictures that nobody has tagged</option>
          </select>
        </label>
        <label class="control">
          Pictures listed
          <input
            type="number"
            min={1}
            max={MAX_TOP}
            value={route.top}
            onChange={(event) => update(parseChanges({ top: event.currentTarget.value }))}
          />
        </label>
      </section>
      <Controls title="This model’s own" show={own.map(({ name }) => name)} models={shown} />
    </>
  );
}
