/** Writes finished experiments as one HTML file, and reads such a file to check it. */

import { signal } from '@preact/signals';
import { download } from '../../components/download.ts';
import { withReader } from '../../engine/reader.ts';
import { attempt } from '../../state/activity.ts';
import { experimentFrom } from '../../workspace/notebook.ts';
import type { KeptExperiment } from '../../workspace/tables.ts';
import { outsideModels } from './kept.ts';
import { borrowedLists } from './trials.ts';

export function saveReport(experiments: KeptExperiment[]): Promise<void> {
  const records = experiments.map(({ record }) => record);
  const lists = outsideModels().map(({ id, lists }): [string, string] => [id, lists]);
  return attempt(async () => {
    const file = await withReader((reader) =>
      reader.call((api) => api.writeReport({ records, lists, altered: false })),
    );
    download(file, 'tfc-report.html');
  });
}

/** It stays while other data is opened, since the first try may well be on the wrong data. */
export const checked = signal<{ name: string; experiments: KeptExperiment[]; altered: boolean } | undefined>(undefined);

export function checkReport(file: File): Promise<void> {
  checked.value = undefined;
  return attempt(async () => {
    const { records, lists, altered } = await withReader((reader) => reader.call((api) => api.readReport(file)));
    borrowedLists.clear();
    for (const [digest, json] of lists) borrowedLists.set(digest, json);
    checked.value = {
      name: file.name,
      experiments: records.map((record) => experimentFrom(record, 0)),
      altered: !!altered,
    };
  });
}
