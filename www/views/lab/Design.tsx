/** The choices that make an experiment: which one, on which models, along which parameters. */

import type { Experiment, LabOffer } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { page } from '../../state/page.ts';
import { catalogue } from '../../state/scene.ts';
import { inWords, parameterLabel, valueLabel } from '../../state/words.ts';
import { FAMILIES } from '../recommend/ModelChoice.tsx';
import { AXIS_KEYS, chooseExperiment, chosenExperiment } from './choices.ts';
import { axesOf, measureOf, modelsOf, scoringOf } from './experiment.ts';

interface Props {
  offer: LabOffer;
  experiment: Experiment;
}

export function ExperimentChoice({ offer, experiment }: Props) {
  const scoring = scoringOf(experiment);
  const protocols = scoring ? offer.protocols : [];
  const chosen = scoring?.protocols[0];
  const options = (fromPaper: boolean) =>
    offer.experiments
      .filter(({ isFromPaper }) => isFromPaper === fromPaper)
      .map(({ name, title }) => (
        <option key={name} value={name}>
          {title}
        </option>
      ));
  return (
    <>
      <div class="row">
        <label class="stacked">
          Experiment
          <select value={experiment.name} onChange={(event) => chooseExperiment(event.currentTarget.value)}>
            {options(false)}
            <optgroup label="The paper’s figures and tables">{options(true)}</optgroup>
          </select>
        </label>
        {protocols.length > 0 && !page.isHidden('all') && (
          <label class="stacked">
            Protocol
            <select
              value={chosen ?? ''}
              onChange={(event) =>
                page.update({ experiment: experiment.name, protocol: event.currentTarget.value || undefined })
              }
            >
              <option value="">Both main protocols</option>
              {protocols.map(([name, title]) => (
                <option key={name} value={name}>
                  {title}
                </option>
              ))}
            </select>
          </label>
        )}
      </div>
      <p class="about">{chosenExperiment(offer).about}</p>
      {protocols.length > 0 && (
        <details class="model-choice">
          <summary>What is hidden from the models?</summary>
          {protocols
            .filter(([name], index) => (chosen ? name === chosen : index < 2))
            .map(([name, title, about]) => (
              <p key={name} class="hint">
                <b>{title}.</b> {inWords(about)}
              </p>
            ))}
        </details>
      )}
    </>
  );
}

export function ModelList({ offer, experiment }: Props) {
  if (page.isHidden('model')) return null;
  const chosen = modelsOf(experiment);
  const isSingle = 'model' in experiment;
  const models = catalogue.value.models.filter(({ name }) => chosenExperiment(offer).models.includes(name));
  const titles = useAnswer('values', { models: chosen }).value?.titles ?? [];
  const toggle = (name: string) => {
    const others = isSingle ? [] : chosen.filter((other) => other !== name);
    page.update({ models: chosen.includes(name) ? others : [...others, name] });
  };
  return (
    <details class="model-choice">
      <summary>
        {isSingle ? 'Choose the model' : 'Choose models'}: {titles.map(inWords).join('; ')}
      </summary>
      {Object.entries(FAMILIES)
        .filter(([family]) => models.some((model) => model.family === family))
        .map(([family, label]) => (
          <fieldset key={family}>
            <legend>{label}</legend>
            {models
              .filter((model) => model.family === family)
              .map(({ name, title, about }) => (
                <label key={name}>
                  <input
                    type={isSingle ? 'radio' : 'checkbox'}
                    name="model"
                    checked={chosen.includes(name)}
                    disabled={!isSingle && chosen.join() === name}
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

interface SweepProps extends Props {
  /** The parameters that can be varied. */
  offered: string[];
}

/** One parameter that is varied, and its values. */
function Axis({ offer, experiment, offered, isSecond }: SweepProps & { isSecond?: boolean }) {
  const index = isSecond ? 1 : 0;
  const [key, valuesKey] = AXIS_KEYS[index];
  const label = isSecond ? 'Second parameter' : 'Parameter';
  const { parameter: name = '', values: given = [] } = axesOf(experiment)[index] ?? {};
  const taken = axesOf(experiment)[1 - index]?.parameter;
  const { parameters } = catalogue.value;
  const swept = parameters.find((one) => one.name === name);
  // A change also records the parameters that were defaults, so that their values never pass to another.
  const shown = { sweep: axesOf(experiment)[0]?.parameter, second: axesOf(experiment)[1]?.parameter };
  const suggested = new Map(offer.values).get(name) ?? [];
  const values = given.length > 0 ? given : suggested;
  const setValues = (text: string) => page.update({ ...shown, [valuesKey]: text || undefined });
  return (
    <>
      <div class="row">
        <label class="stacked">
          {label}
          <select
            value={name}
            onChange={(event) => page.update({ ...shown, [key]: event.currentTarget.value, [valuesKey]: undefined })}
          >
            {parameters
              .filter((one) => one === swept || (offered.includes(one.name) && one.name !== taken))
              .map((one) => (
                <option key={one.name} value={one.name}>
                  {one.label}
                </option>
              ))}
          </select>
        </label>
        {swept?.domain.kind === 'choice' ? (
          <fieldset class="swept-options" aria-label={isSecond ? 'Its values' : 'Values'}>
            {[...new Set([...suggested, ...values])].map((option, _, options) => (
              <label key={option}>
                <input
                  type="checkbox"
                  checked={values.includes(option)}
                  disabled={values.join() === option}
                  onChange={() => setValues(options.filter((one) => values.includes(one) !== (one === option)).join())}
                />{' '}
                {valueLabel(name, option)}
              </label>
            ))}
          </fieldset>
        ) : (
          <label class="stacked">
            {isSecond ? 'Its values' : 'Values, separated by commas or spaces'}
            <input
              key={values.join()}
              type="text"
              size={28}
              defaultValue={values.join(', ')}
              onChange={(event) => setValues(event.currentTarget.value.trim())}
            />
          </label>
        )}
        {experiment.name === 'sweep' && (
          <MeasureChoice label="Measure" measures={offer.measures} experiment={experiment} stacked />
        )}
      </div>
      <p class="hint">
        {inWords(swept?.help ?? '')}{' '}
        {swept && swept.when.length > 0 && inWords(`It has an effect with ${swept.when.join(' or ')}.`)}
      </p>
    </>
  );
}

export function SweepChoice(props: SweepProps) {
  const axes = axesOf(props.experiment);
  if (axes.length === 1) return <Axis {...props} />;
  return (
    <details class="model-choice">
      <summary>Choose the parameters: {axes.map(({ parameter }) => parameterLabel(parameter)).join('; ')}</summary>
      <Axis {...props} />
      <Axis {...props} isSecond />
    </details>
  );
}

interface MeasureProps {
  label: string;
  measures: LabOffer['measures'];
  experiment: Experiment;
  stacked?: boolean;
}

export function MeasureChoice({ label, measures, experiment, stacked }: MeasureProps) {
  return (
    <label class={stacked ? 'stacked' : 'control'}>
      {label}
      <select value={measureOf(experiment)} onChange={(event) => page.update({ measure: event.currentTarget.value })}>
        {measures.map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
    </label>
  );
}
