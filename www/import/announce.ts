/** The notices that say what became of the files. */
import { signal } from '@preact/signals';
import { plural } from '../components/format.ts';
import type { Content, FileOutcome } from '../engine/files.ts';
import { type Action, notify } from '../state/activity.ts';
import { page, tab } from '../state/page.ts';
import { type Listed, listedWith, titleOf } from '../workspace/library.ts';
import type { Added, Read } from './collections.ts';

export const isReportOpen = signal(false);

const FILES_NAMED = 3;
const list = new Intl.ListFormat('en-GB');

const SEE_REPORT: Action = {
  label: 'See the report',
  run() {
    isReportOpen.value = true;
  },
};

const titleAt = (id: string) => titleOf(listedWith(tab.workspace.peek(), id) as Listed);

function summary({ report }: Content): string {
  const warnings = [...report.fileNotes, ...report.matchNotes].filter((note) => note.warning).length;
  const parts = [
    report.taggings > 0 ? plural(report.taggings, 'tagging') : [],
    report.pictures > 0 ? plural(report.pictures, 'picture') : [],
    report.features ? `the features of ${plural(report.features, 'image')}` : [],
  ].flat();
  return `${list.format(parts) || 'no taggings or pictures yet'}${warnings > 0 ? `, with ${plural(warnings, 'warning')}` : ''}.`;
}

function unusedFiles(files: FileOutcome[]): string[] {
  const unused = files.filter(({ status }) => status === 'unused');
  const named = unused.slice(0, FILES_NAMED).map(({ path, reason }) => `${path} was not used. ${reason ?? ''}`.trim());
  return unused.length > FILES_NAMED
    ? [...named, `The report names ${plural(unused.length - FILES_NAMED, 'more file')}.`]
    : named;
}

interface Opened {
  isNew: boolean;
  isShown: boolean;
  /** The collection that the files may have been meant for, and what adds them to it. */
  offer?: { target: Listed; run(): unknown };
}

export function announceOpened(id: string, { content, files }: Read, { isNew, isShown, offer }: Opened): void {
  const hasGrown = !isNew && listedWith(tab.workspace.peek(), id)?.fingerprints[0] !== content.fingerprint;
  const first = hasGrown
    ? `You had opened these files before. This is that collection, ${titleAt(id)}, with all that was added to it since.`
    : `Read ${summary(content)}`;
  const move = offer ? [{ label: `Add them to ${titleOf(offer.target)} instead`, run: offer.run, isFinal: true }] : [];
  const text = [first, ...unusedFiles(files)].join(' ');
  notify({ kind: 'info', text, key: 'read', about: id, actions: isShown ? [SEE_REPORT, ...move] : [] });
}

const namesakes = ({ pictures }: Content) =>
  pictures.length - new Set(pictures.map(({ path }) => path.split('/').pop())).size;

/** Tags that were typed for the added pictures are kept, but no longer apply. */
function undoAddition(id: string, { pictures }: Content, undo: () => void): void {
  const added = page.collection?.content?.pictures.filter(({ key }) => pictures.every((other) => other.key !== key));
  const tagged = added?.filter(({ name }) => page.typed.some(({ image }) => image === name)).length;
  undo();
  if (tagged)
    notify({
      kind: 'info',
      about: id,
      text: `The tags typed for ${plural(tagged, 'picture')} will return if you add those files again.`,
    });
}

/** Says that the model now uses the reader's own steps. */
export function announceSteps(id: string, files: FileOutcome[], undo: (() => void) | undefined): void {
  const sentence = ({ path, step }: FileOutcome) =>
    step === 'clustering' ? `Step 2 now uses the topics in ${path}.` : `Step 1 now uses the neighbours in ${path}.`;
  if (undo) notify({ kind: 'info', text: files.map(sentence).join(' '), key: 'read', about: id, undo });
}

/** `unselect` is given if the files are steps that have been switched on. */
export function announceAdded(id: string, { before, after, files, undo }: Added, unselect?: () => void): void {
  if (unselect) {
    announceSteps(id, files, () => {
      undo?.();
      unselect();
    });
    return;
  }
  const unused = unusedFiles(files);
  const isUsed = files.length === 0 || files.some(({ status }) => status === 'added' || status === 'replaced');
  if (!undo || (!isUsed && unused.length > 0)) {
    // This notice has a key of its own, so the last addition keeps its Undo.
    const text = unused.join(' ') || `${titleAt(id)} has all of that already.`;
    notify({ kind: 'info', text, key: 'nothing read', about: id });
    return;
  }
  const descriptor = page.parameter('descriptor') ?? 'auto';
  const hasIdleFeatures =
    (after.report.features ?? 0) > (before.report.features ?? 0) && !['auto', 'own'].includes(descriptor);
  const sentences = [
    `${titleAt(id)} now has ${summary(after)}`,
    namesakes(after) > namesakes(before) ? 'Different pictures with one name are all kept.' : [],
    hasIdleFeatures ? 'Step 1 is set to another descriptor, so it does not use the features yet.' : [],
    unused,
  ];
  const use = {
    label: 'Use the features',
    run: () => page.update({ parameters: { descriptor: undefined } }),
    isFinal: true,
  };
  const actions = hasIdleFeatures && !page.isHidden('descriptor') ? [use, SEE_REPORT] : [SEE_REPORT];
  notify({
    kind: 'info',
    text: sentences.flat().join(' '),
    key: 'read',
    about: id,
    actions,
    undo: () => undoAddition(id, before, undo),
  });
}
