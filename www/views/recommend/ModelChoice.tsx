import { useState } from 'preact/hooks';
import { Controls } from '../../components/Controls.tsx';
import { percent, plural } from '../../components/format.ts';
import { Menu } from '../../components/Menu.tsx';
import type { Family, Model } from '../../pkg/model/tfc.js';
import measured from '../../results/measured.json';
import { parseChanges } from '../../route/fragment.ts';
import { MAX_TOP } from '../../route/keys.ts';
import { catalogue, modelNamed, useScene } from '../../state/scene.ts';

export const FAMILIES: Record<Family, string> = {
  published: 'The paper’s models',
  tuned: 'Blends of many signals',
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

/** The models that the menu shows first, each with a short description. */
const FEATURED: Record<string, string> = {
  tfc: 'The paper’s three steps, as published.',
  soft: 'Our version, which softens each of the three steps.',
  tuned: 'A trained blend of many signals.',
  ease: 'The strongest simple rival.',
  'tag-popular': 'The pictures most often given the tag.',
  popular: 'The same list for every user and tag.',
};

const RECALLS: Record<string, { mean: number } | undefined> = measured.models;
const BEST = Math.max(...Object.values(RECALLS).map((recall) => recall?.mean ?? 0));

function ModelItem({ model: { name, title, about } }: { model: Model }) {
  const { chooseModel, route } = useScene();
  const recall = RECALLS[name]?.mean;
  return (
    <button
      type="button"
      class="model-item"
      data-model={name}
      aria-current={name === route.model || undefined}
      onClick={() => chooseModel(name)}
    >
      <b>{title}</b>
      {recall !== undefined && (
        <span class="model-recall">
          <span class="bar">
            <span style={{ width: percent(recall / BEST) }} />
          </span>
          {percent(recall)}
        </span>
      )}
      <small>{FEATURED[name] ?? about}</small>
    </button>
  );
}

function ModelMenu() {
  const { route } = useScene();
  const featured = Object.keys(FEATURED).flatMap((name) => modelNamed(name) ?? []);
  const others = catalogue.value.models.filter((model) => !featured.includes(model));
  const items = (models: Model[]) => models.map((model) => <ModelItem key={model.name} model={model} />);
  const label = (
    <>
      <small>Model</small> <b>{modelNamed(route.model)?.title}</b>
    </>
  );
  return (
    <Menu class="model-menu" label={label}>
      <p class="hint">
        The bars show how often a hidden item reaches the top {measured.top}. They were measured on real {measured.data}{' '}
        tags, not on the open collection.
      </p>
      {items(featured)}
      <details>
        <summary>{plural(others.length, 'other model')}</summary>
        <p class="hint">The {measured.data} data has no pictures, so copying tags makes no difference to its bars.</p>
        {items(others)}
      </details>
    </Menu>
  );
}

/** The model, a second one to compare it with, and what the lists leave out. */
export function ModelChoice({ other }: { other: string }) {
  const { isHidden, route, update } = useScene();
  const [startsOpen] = useState(route.hide !== 'tagged');
  if (isHidden('model')) return null;
  const shown = [route.model, other].filter(Boolean);
  const own = catalogue.value.parameters
    .filter(({ when }) => shown.some((name) => when.includes(`model=${name}`)))
    .map(({ name }) => name);
  return (
    <>
      <section class="controls">
        <ModelMenu />
        <details open={startsOpen}>
          <summary>List options</summary>
          <label class="control">
            Compare with
            <select value={other} onChange={(event) => update({ compare: event.currentTarget.value })}>
              <option value="">No other model</option>
              <ModelOptions />
            </select>
          </label>
          {other && <p class="hint">{modelNamed(other)?.about}</p>}
          <label class="control">
            Choose among
            <select value={route.hide} onChange={(event) => update(parseChanges({ hide: event.currentTarget.value }))}>
              <option value="tagged">Pictures new to the user</option>
              <option value="same-tag">Pictures the user has not given this tag</option>
              <option value="none">All pictures</option>
              <option value="by-anyone">Pictures nobody has tagged</option>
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
        </details>
      </section>
      <Controls show={own.slice(0, 3)} more={own} models={shown} />
    </>
  );
}
