/** Reads the options that several kinds of experiment share. */
import type { Axis, Experiment, Measure, OutsideModel, Scoring } from '../../pkg/model/tfc.js';

export function modelsOf(experiment: Experiment): string[] {
  if ('models' in experiment) return experiment.models;
  return 'model' in experiment ? [experiment.model] : [];
}

export const outsideOf = (experiment: Experiment): OutsideModel[] =>
  'outside' in experiment ? experiment.outside : [];

export function axesOf(experiment: Experiment): Axis[] {
  if ('axes' in experiment) return experiment.axes;
  return 'axis' in experiment ? [experiment.axis] : [];
}

/** How the experiment scores lists of images, if it does. */
export function scoringOf(experiment: Experiment): Scoring | undefined {
  if ('protocols' in experiment) return experiment;
  if ('scoring' in experiment) return experiment.scoring;
  return 'measure' in experiment && typeof experiment.measure === 'object' ? experiment.measure : undefined;
}

/** The metric and the list length, if the experiment scores lists of images or of tags. */
export const metricOf = (experiment: Experiment): Pick<Scoring, 'metric' | 'top'> | undefined =>
  'metric' in experiment ? experiment : scoringOf(experiment);

export const measureOf = (experiment: Experiment): Measure | undefined =>
  'measure' in experiment && typeof experiment.measure === 'string' ? experiment.measure : metricOf(experiment)?.metric;
