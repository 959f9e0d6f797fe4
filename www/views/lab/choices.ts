/** Reads the lab's choices from the URL's fragment, and builds the request that they describe. */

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
import { list } from '../../route/codecs.ts';
import { unset } from '../../route/fragment.ts';
import { page } from '../../state/page.ts';
import { isParameter } from '../../state/scene.ts';
import { scoringOf } from './experiment.ts';
import { outsideModels } from './kept.ts';

/** The published model, the tuned model and the two main baselines. TF alone would take longer than all four. */
const FIRST_COMPARISON = ['tfc', 'tuned', 'ease', 'tag-popular'];
/** For untagged pictures: TFC with and without step 1, and two models that use the pictures. */
const COLD_COMPARISON = ['tfc', 'tfc-kmeans', 'tuned', 'content'];
/** For queries without a tag: the tuned model, three rivals, and popularity. */
const NO_TAG_COMPARISON = ['tuned', 'ease', 'soft', 'fusion', 'popular'];
const COMPARISONS = new Map([
  ['cold-images', COLD_COMPARISON],
  ['no-tag', NO_TAG_COMPARISON],
  ['given', NO_TAG_COMPARISON],
]);

/** A published split is a single split, so it is never repeated. */
export const isRepeated = (experiment: Experiment): boolean => !scoringOf(experiment)?.protocols.includes('given');

const splitValues = (text = ''): string[] => list.parse(text.replace(/\s+%/g, '%'));

export function chosenExperiment({ experiments }: LabOffer): OfferedExperiment {
  return experiments.find(({ name }) => name === page.route.experiment) ?? (experiments[0] as OfferedExperiment);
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
] as const;
const METHOD_KEYS = ['protocol', 'repeats', 'measure', 'at'] as const;
/** The keys of the parameter and of the values, for each axis. */
export const AXIS_KEYS = [
  ['sweep', 'values'],
  ['second', 'second_values'],
] as const;

export const hasExperiment = (): boolean =>
  [...EXPERIMENT_KEYS, ...METHOD_KEYS].some((name) => page.fragment[name] !== undefined);
/** The changes that lead back to the lab's first screen. */
export const NO_EXPERIMENT = unset(...EXPERIMENT_KEYS, ...METHOD_KEYS, 'open', 'by');

export function chooseExperiment(name: string): void {
  page.update({ ...unset(...EXPERIMENT_KEYS), experiment: name });
}

/** The model and settings that are pinned as A, if there are any. */
export function pinned(): { model: string; settings: [string, string][] } | undefined {
  const text = page.route.pin;
  if (text === undefined) return undefined;
  const pairs = new URLSearchParams(text);
  return { model: pairs.get('model') ?? 'tfc', settings: [...pairs].filter(([name]) => isParameter(name)) };
}

export function pin(): void {
  page.update({ pin: String(new URLSearchParams([['model', page.route.model], ...page.settings])) });
}

function chosenModels(offer: LabOffer, fallback: string[]): string[] {
  const chosen = page.route.models.filter((name) => chosenExperiment(offer).models.includes(name));
  return chosen.length > 0 ? chosen : fallback;
}

const chosenModel = (offer: LabOffer, fallback: string): string => chosenModels(offer, [])[0] ?? fallback;
const chosenMeasure = ({ measures }: LabOffer) => measures.find(({ name }) => name === page.route.measure);

function chosenScoring(offer: LabOffer, defaults: Pick<Scoring, 'metric' | 'top'>): Scoring {
  const measure = chosenMeasure(offer);
  return {
    protocols: offer.protocols.map(([name]) => name).filter((name) => name === page.route.protocol),
    metric: measure?.isMetric ? (measure.name as Metric) : defaults.metric,
    top: Math.min(page.route.at ?? defaults.top, offer.maxTop),
  };
}

function chosenAxis(index: 0 | 1, fallback: string): Axis {
  const [parameterKey, valuesKey] = AXIS_KEYS[index];
  const parameter = page.route[parameterKey] ?? fallback;
  return isParameter(parameter)
    ? { parameter, values: splitValues(page.route[valuesKey]) }
    : { parameter: fallback, values: [] };
}

/** Replaces an experiment's default options with those in the fragment. */
function withChoices(defaults: Experiment, offer: LabOffer, parameters: string[]): Experiment {
  switch (defaults.name) {
    case 'compare':
      return {
        ...defaults,
        models: chosenModels(offer, COMPARISONS.get(page.route.protocol ?? '') ?? FIRST_COMPARISON),
        outside: page.route.outside.flatMap((digest) => outsideModels().find(({ id }) => id === digest)?.model ?? []),
        scoring: chosenScoring(offer, defaults.scoring),
      };
    case 'sweep': {
      const measure = chosenMeasure(offer);
      return {
        ...defaults,
        models: chosenModels(offer, [page.route.model]),
        axis: chosenAxis(0, parameters[0] ?? defaults.axis.parameter),
        measure:
          measure?.isMetric === false ? (measure.name as Quantity) : chosenScoring(offer, defaults.measure as Scoring),
      };
    }
    case 'grid':
      return {
        ...defaults,
        model: chosenModel(offer, page.route.model),
        axes: [
          chosenAxis(0, parameters[0] ?? defaults.axes[0].parameter),
          chosenAxis(1, parameters[1] ?? defaults.axes[1].parameter),
        ],
        scoring: chosenScoring(offer, defaults.scoring),
      };
    case 'stability':
      return { ...defaults, model: chosenModel(offer, page.stepsModel) };
    case 'ab':
      return {
        ...defaults,
        pinned_model: pinned()?.model ?? defaults.pinned_model,
        pinned_settings: pinned()?.settings ?? [],
        model: page.route.model,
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
  const experiment = withChoices(chosenExperiment(offer).defaults, offer, parameters);
  return {
    experiment,
    repeats: isRepeated(experiment) ? Math.min(page.route.repeats ?? offer.defaultRepeats, offer.maxRepeats) : 1,
    settings: page.settings,
    simulated: page.isSimulated,
  };
}
