/** Reads the lab's choices from the URL's fragment, and builds the request that they describe. */
import { listsIn, notebookOf } from '../../library/notebook.ts';
import type {
  Axis,
  Experiment,
  LabOffer,
  Metric,
  OfferedExperiment,
  Quantity,
  Scoring,
  StudyRequest,
} from '../../pkg/model/tfc.js';
import { dataKey, isSimulated } from '../../state/collection.ts';
import { isParameter, modelName, settings, stepsModel } from '../../state/subject.ts';
import { type Changes, field, update } from '../../state/url.ts';

/** The published model, the tuned model and the two main baselines. TF alone would take longer than all four. */
const FIRST_COMPARISON = ['tfc', 'tuned', 'ease', 'tag-popular'];
/** For untagged pictures: TFC with and without step 1, and two models that use the pictures. */
const COLD_COMPARISON = ['tfc', 'tfc-kmeans', 'tuned', 'content'];

const listField = (name: string): string[] =>
  (field(name) ?? '')
    .replace(/\s+%/g, '%')
    .split(/[\s,;]+/)
    .filter(Boolean);

function countField(name: string, fallback: number, maximum: number): number {
  const count = Number.parseInt(field(name) ?? '', 10);
  return Math.min(maximum, Math.max(1, Number.isNaN(count) ? fallback : count));
}

export function chosenExperiment({ experiments }: LabOffer): OfferedExperiment {
  return experiments.find(({ name }) => name === field('experiment')) ?? (experiments[0] as OfferedExperiment);
}

/** These keys are cleared when the experiment changes, because they would mean something else in the next one. */
const EXPERIMENT_KEYS = [
  'experiment',
  'models',
  'outside',
  'sweep',
  'values',
  'second',
  'second_values',
  'slice',
  'saved',
];
const METHOD_KEYS = ['protocol', 'repeats', 'measure', 'at'];
/** The keys of the parameter and of the values, for each axis. */
export const AXIS_KEYS = [
  ['sweep', 'values'],
  ['second', 'second_values'],
] as const;
const unset = (names: string[]): Changes => Object.fromEntries(names.map((name) => [name, undefined]));

export const hasExperiment = (): boolean =>
  [...EXPERIMENT_KEYS, ...METHOD_KEYS].some((name) => field(name) !== undefined);
/** The changes that lead back to the lab's first screen. */
export const NO_EXPERIMENT = unset([...EXPERIMENT_KEYS, ...METHOD_KEYS, 'open', 'by']);

export function chooseExperiment(name: string): void {
  update({ ...unset(EXPERIMENT_KEYS), experiment: name });
}

/** The digests of the outside models that the link compares. */
export const chosenOutside = (): string[] => listField('outside');
export const outsideModels = () => listsIn(notebookOf(dataKey.value));

/** The model and settings that are pinned as A, if there are any. */
export function pinned(): { model: string; settings: [string, string][] } | undefined {
  const text = field('pin');
  if (text === undefined) return undefined;
  const pairs = new URLSearchParams(text);
  return { model: pairs.get('model') ?? 'tfc', settings: [...pairs].filter(([name]) => isParameter(name)) };
}

export function pin(): void {
  update({ pin: String(new URLSearchParams([['model', modelName.value], ...settings.value])) });
}

function chosenModels(offer: LabOffer, fallback: string[]): string[] {
  const chosen = listField('models').filter((name) => chosenExperiment(offer).models.includes(name));
  return chosen.length > 0 ? chosen : fallback;
}

const chosenModel = (offer: LabOffer, fallback: string): string => chosenModels(offer, [])[0] ?? fallback;
const chosenMeasure = ({ measures }: LabOffer) => measures.find(({ name }) => name === field('measure'));

function chosenScoring(offer: LabOffer, defaults: Pick<Scoring, 'metric' | 'top'>): Scoring {
  const measure = chosenMeasure(offer);
  return {
    protocols: offer.protocols.map(([name]) => name).filter((name) => name === field('protocol')),
    metric: measure?.isMetric ? (measure.name as Metric) : defaults.metric,
    top: countField('at', defaults.top, offer.maxTop),
  };
}

function chosenAxis(index: 0 | 1, fallback: string): Axis {
  const [parameterKey, valuesKey] = AXIS_KEYS[index];
  const parameter = field(parameterKey) ?? fallback;
  return isParameter(parameter) ? { parameter, values: listField(valuesKey) } : { parameter: fallback, values: [] };
}

/** Replaces an experiment's default options with those in the fragment. */
function withChoices(defaults: Experiment, offer: LabOffer, parameters: string[]): Experiment {
  switch (defaults.name) {
    case 'compare':
      return {
        ...defaults,
        models: chosenModels(offer, field('protocol') === 'cold-images' ? COLD_COMPARISON : FIRST_COMPARISON),
        outside: chosenOutside().flatMap((digest) => outsideModels().find(({ id }) => id === digest)?.model ?? []),
        scoring: chosenScoring(offer, defaults.scoring),
      };
    case 'sweep': {
      const measure = chosenMeasure(offer);
      return {
        ...defaults,
        models: chosenModels(offer, [modelName.value]),
        axis: chosenAxis(0, parameters[0] ?? defaults.axis.parameter),
        measure:
          measure?.isMetric === false ? (measure.name as Quantity) : chosenScoring(offer, defaults.measure as Scoring),
      };
    }
    case 'grid':
      return {
        ...defaults,
        model: chosenModel(offer, modelName.value),
        axes: [
          chosenAxis(0, parameters[0] ?? defaults.axes[0].parameter),
          chosenAxis(1, parameters[1] ?? defaults.axes[1].parameter),
        ],
        scoring: chosenScoring(offer, defaults.scoring),
      };
    case 'stability':
      return { ...defaults, model: chosenModel(offer, stepsModel.value) };
    case 'ab':
      return {
        ...defaults,
        pinned_model: pinned()?.model ?? defaults.pinned_model,
        pinned_settings: pinned()?.settings ?? [],
        model: modelName.value,
        scoring: chosenScoring(offer, defaults.scoring),
      };
    case 'suggest': {
      const { metric, top } = chosenScoring(offer, defaults);
      return { ...defaults, models: chosenModels(offer, defaults.models), metric, top };
    }
    default:
      return 'protocols' in defaults ? { ...defaults, ...chosenScoring(offer, defaults) } : defaults;
  }
}

/** `parameters` are those that a sweep or a grid varies unless the fragment names others. */
export function requestOf(offer: LabOffer, parameters: string[] = []): StudyRequest {
  return {
    experiment: withChoices(chosenExperiment(offer).defaults, offer, parameters),
    repeats: countField('repeats', offer.defaultRepeats, offer.maxRepeats),
    settings: settings.value,
    simulated: isSimulated.value,
  };
}
