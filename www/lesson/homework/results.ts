/** Puts the settings and the result on screen into words, for a hand-in. */
import { useLayoutEffect, useState } from 'preact/hooks';
import { fixed, percent, plural } from '../../components/format.ts';
import type { LabOffer, LabView } from '../../pkg/model/tfc.js';
import { type Asked, useAnswer } from '../../state/answers.ts';
import { labRun } from '../../state/lab.ts';
import { page } from '../../state/page.ts';
import { modelNamed } from '../../state/scene.ts';
import { settingInWords } from '../../state/words.ts';
import { commandData } from '../../views/lab/command.ts';
import { useRequest } from '../../views/lab/request.ts';
import { wordedPanel } from '../../views/lab/worded.ts';
import { useList } from '../../views/recommend/Ranking.tsx';

/** Measuring recall refits the model, so it waits until the dials have been still for this long. */
const STILL_MS = 300;
/** The most pictures, or rows of a table, that a result quotes. */
const MAX_QUOTED = 10;

const list = new Intl.ListFormat('en');

export function settingsInWords(): string {
  const { collection, edits, route, settings } = page;
  const changes = [...settings.map(settingInWords), ...(edits.length > 0 ? [plural(edits.length, 'edit')] : [])];
  const model = route.view === 'lab' ? 'The lab' : (modelNamed(route.model)?.title ?? route.model);
  const data = collection?.content ? collection.name : `the ${collection?.name}`;
  return `${model} on ${data}, with ${list.format(changes) || 'the default settings'}.`;
}

/** Returns an empty string until the answer is complete. */
const inWordsOnceKnown = <T>({ value, stale, refusal }: Asked<T>, say: (value: T) => string): string =>
  stale ? '' : (refusal ?? (value === undefined ? '' : say(value)));

export const useListResult = (): string =>
  inWordsOnceKnown(useList(), ({ user, tag, items }) => {
    const titles = items.filter(({ weak }) => !weak).map(({ image }) => image.title);
    const query = tag ? `${user}, asking for “${tag}”,` : user;
    return `${query} gets ${list.format(titles.slice(0, MAX_QUOTED)) || 'no picture with a score above 0'}.`;
  });

export const useTopicsResult = (): string =>
  inWordsOnceKnown(
    useAnswer('clustering', {}),
    ({ topics, silhouette }) => `There are ${plural(topics, 'topic')}, with a mean silhouette of ${fixed(silhouette)}.`,
  );

export function useRecallResult(): string {
  const subject = JSON.stringify(page.subject);
  const [still, setStill] = useState<string>();
  useLayoutEffect(() => {
    const timer = setTimeout(() => setStill(subject), STILL_MS);
    return () => clearTimeout(timer);
  }, [subject]);
  return inWordsOnceKnown(
    useAnswer('gauge', still === subject ? {} : undefined, { background: true, unobtrusive: true }),
    ({ model, rival }) => `Recall is ${percent(model[0])}, against ${percent(rival[0])} for a tag search.`,
  );
}

function firstTable({ progress, panels }: LabView): string {
  const panel = panels.find(({ is_collapsed }) => !is_collapsed);
  if (!panel || progress.finished < progress.trials) return '';
  const { title, header, rows } = wordedPanel(panel);
  // The confidence intervals are left out, so that a class's results can be read side by side.
  const lines = rows
    .slice(0, MAX_QUOTED)
    .map(([name, ...cells]) => `${name} ${cells.join(' / ').replace(/ \[.*?\]/g, '')}`);
  return `${title}, ${header.slice(1).join(' / ')}: ${lines.join('; ')}.`;
}

export function useLabResult(offer: LabOffer): string {
  const { request } = useRequest(offer);
  const run = JSON.stringify(labRun.value?.question.request) === JSON.stringify(request);
  const question = { request, run, data: commandData(request).words };
  return inWordsOnceKnown(useAnswer('lab', question, { background: true }), firstTable);
}
