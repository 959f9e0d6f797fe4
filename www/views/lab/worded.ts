/** Puts the parameters and values that a report names into words, for the page and for its pictures. */
import type { Chart, LabPanel } from '../../pkg/model/tfc.js';
import { inWords, parameterLabel, valueLabel } from '../../state/words.ts';

/** A heading may list several parameters, and end with a unit. */
const heading = (text: string) =>
  text.replace(/^[a-z_]+(, [a-z_]+)*(?=$| \(%\))/, (names) => names.split(', ').map(parameterLabel).join(', '));

/** A value of `variable`, which need not be a parameter. Names without a setting in them may be the user's own. */
const entry = (variable: string, text: string) => (text.includes('=') ? inWords(text) : valueLabel(variable, text));

export function wordedChart(chart: Chart): Chart {
  const series = (text: string) => entry(chart.series_variable, text);
  const label = (text: string) => entry(chart.variable, text);
  return {
    ...chart,
    variable: heading(chart.variable),
    series_variable: heading(chart.series_variable),
    series: chart.series.map(series),
    labels: chart.labels.map(label),
    points: chart.points.map((point) => ({ ...point, series: series(point.series), label: label(point.label) })),
  };
}

export const wordedPanel = (panel: LabPanel): LabPanel => ({
  ...panel,
  title: inWords(panel.title.replace(/(?<= against )[a-z_]+/, (name) => parameterLabel(name).toLowerCase())),
  caption: inWords(panel.caption),
  notes: panel.notes.map(inWords),
  header: panel.header.map((text) => inWords(heading(text))),
  rows: panel.rows.map((row) => row.map((text, column) => entry(panel.header[column] ?? '', text))),
});
