/** The choices that make an experiment: which one, on which models, along which parameter. */

import { useLayoutEffect } from 'preact/hooks';
import type { LabOffer, StudyRequest } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { catalogue, isHidden } from '../../state/subject.ts';
import { field, update } from '../../state/url.ts';
import { FAMILIES } from '../recommend/ModelChoice.tsx';
import { chooseExperiment, experimentOf } from './choices.ts';
import { startIfQuick } from './Study.tsx';

export function ExperimentChoice({ offer }: { offer: LabOffer }) {
  const buttons = (presets: boolean) =>
    offer.experiments
      .filter(({ preset }) => preset === presets)
      .map(({ name, title, about }) => (
        <button
          key={name}
          type="button"
          class={presets ? 'chip' : undefined}
          title={about}
          aria-pressed={name === experimentOf(offer).name}
          onClick={() => {
            startIfQuick.value = presets ? name : undefined;
            chooseExperiment(name);
          }}
        >
          {title}
        </button>
      ));
  return (
    <nav class="experiments" aria-label="Experiments">
      <div class="chips">{buttons(false)}</div>
      <div class="chips">
        <small>Redraw the paper’s</small>
        {buttons(true)}
      </div>
    </nav>
  );
}

export function ModelList({ chosen }: { chosen: string[] }) {
  if (isHidden('model')) return null;
  const { models } = catalogue.value;
  const titles = useAnswer('values', { models: chosen }).value?.titles ?? [];
  const toggle = (name: string) => {
    const next = chosen.includes(name) ? chosen.filter((other) => other !== name) : [...chosen, name];
    if (next.length > 0) update({ models: next.join() });
  };
  return (
    <details class="model-choice">
      <summary>Choose models: {titles.join('; ')}</summary>
      {Object.entries(FAMILIES).map(([family, label]) => (
        <fieldset key={family}>
          <legend>{label}</legend>
          {models
            .filter((model) => model.family === family)
            .map(({ name, title, about }) => (
              <label key={name}>
                <input
                  type="checkbox"
                  checked={chosen.includes(name)}
                  disabled={chosen.join() === name}
                  onChange={() => toggle(name)}
                />
                <span>
                  {title} <small>{about}</small>
                </span>
              </label>
            ))}
        </fieldset>
      ))}
    </details>
  );
}

export function SweepChoice({ offer, request }: { offer: LabOffer; request: StudyRequest }) {
  const { parameters } = catalogue.value;
  const swept = parameters.find(({ name }) => name === request.parameter);
  const effects = useAnswer('values', { models: request.models });
  const offered = parameters.filter(({ name }) => effects.value?.read.includes(name));
  // The usual parameter may mean nothing to these models. Their own come last.
  const better = effects.stale || field('sweep') || offered.some((one) => one === swept) ? undefined : offered.at(-1);
  useLayoutEffect(() => better && update({ sweep: better.name, values: undefined }, 'replace'), [better]);
  const values = request.values.length > 0 ? request.values : new Map(offer.values).get(request.parameter);
  return (
    <>
      <div class="row">
        <label class="stacked">
          Parameter
          <select
            value={request.parameter}
            onChange={(event) => update({ sweep: event.currentTarget.value, values: undefined })}
          >
            {parameters
              .filter((one) => one === swept || offered.includes(one))
              .map(({ name }) => (
                <option key={name}>{name}</option>
              ))}
          </select>
        </label>
        <label class="stacked">
          Values, between commas or spaces
          <input
            key={values?.join()}
            type="text"
            size={28}
            defaultValue={values?.join(', ')}
            onChange={(event) => update({ values: event.currentTarget.value.trim() || undefined })}
          />
        </label>
        <MeasureChoice label="Measure" measures={offer.measures} request={request} stacked />
      </div>
      <p class="hint">
        {swept?.help} {swept && swept.when.length > 0 && `It has an effect with ${swept.when.join(' or ')}.`}
      </p>
    </>
  );
}

interface MeasureProps {
  label: string;
  measures: LabOffer['measures'];
  request: StudyRequest;
  stacked?: boolean;
}

export function MeasureChoice({ label, measures, request, stacked }: MeasureProps) {
  return (
    <label class={stacked ? 'stacked' : 'control'}>
      {label}
      <select value={request.measure} onChange={(event) => update({ measure: event.currentTarget.value })}>
        {measures.map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
    </label>
  );
}
